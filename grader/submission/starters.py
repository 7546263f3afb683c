"""Tells a starter that was left as it came from an answer."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from operator import is_not

from grader.submission.parsing import Piece, shape
from grader.submission.program import Wanted


def is_starter(piece: Piece, wanted: Mapping[str, Wanted]) -> bool:
    match piece.node:
        case ast.ClassDef(name=name, body=body) if name in wanted and wanted[name].is_class:
            # A class with no body, or with abstract methods alone, may be all that was asked for.
            is_bare = _is_empty(piece.node) and any(map(is_stub, body))
            return is_bare or _is_skeleton(piece, wanted[name], wanted)
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name, bases=[]) if name in wanted:
            return _is_empty(piece.node) or _is_skeleton(piece, wanted[name], wanted)
        case ast.FunctionDef(body=[ast.Expr(), ast.Raise()]):  # for an exercise that is not graded
            return _is_empty(piece.node)
        case (
            ast.Assign(targets=[ast.Name(id=name)], value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
        ) if name in wanted:
            starter = ast.parse(wanted[name].starter.strip() or "None", mode="eval").body
            if _is_blank(value) and _kind(value) in (_kind(starter), type(...)):
                return True
            # A blank notebook's own code, such as `total = 0`, must run wherever it stands.
            if wanted[name].blank and not any(map(_is_ellipsis, ast.walk(value))):
                return False
            return type(value) is type(starter) and shape(value) == shape(starter)
        case ast.AnnAssign(target=ast.Name(), value=None):
            return True
    return False


def is_stub(node: ast.AST) -> bool:
    match node:
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name in ("NotImplementedError", "NotImplemented")
    return False


def without_stale_starters(
    pieces: Sequence[Piece], wanted: Mapping[str, Wanted], elsewhere: Collection[str]
) -> list[Piece]:
    """Without the starters that would erase an answer, given here or `elsewhere`."""
    history: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        now = piece.scope.now
        for name in now.binds | now.stores | now.fills:
            history[name].append(piece)
    starters = {piece for piece in pieces if is_starter(piece, wanted)}
    stale = set()
    for name, events in history.items():
        own = {piece for piece in events if piece in starters and name in piece.scope.now.binds}
        if not own:
            continue
        binders = [piece for piece in events if name in piece.scope.now.binds]
        answers = [piece for piece in binders if piece not in own]
        for piece, following in zip(events, [*events[1:], None]):
            if piece not in own:
                continue
            if isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
                rivals: Iterable[Piece] = answers
            elif following and fills_in(following, name):
                continue
            else:
                rivals = takewhile(partial(is_not, piece), binders)
            if name in elsewhere or any(_may_answer(each, piece, name) for each in rivals):
                stale.add(piece)
    return [piece for piece in pieces if piece not in stale]


def fills_in(piece: Piece, name: str) -> bool:
    """Whether this builds on the value that `name` has: `name["bfs"] = ...`, `name += ...`."""
    now = piece.scope.now
    return name in now.stores | now.fills or name in now.binds & now.reads


def _may_answer(piece: Piece, starter: Piece, name: str) -> bool:
    """Questions reuse names, so what a lecture or another question left in one is no answer."""
    if piece.is_given or piece.is_test:
        return False
    if starter.section.exercise in ("", piece.section.exercise) or not piece.section.exercise:
        return True
    is_code = isinstance(starter.node, ast.FunctionDef | ast.ClassDef)
    return is_code and name not in piece.section.binds


def _is_skeleton(piece: Piece, answer: Wanted, wanted: Mapping[str, Wanted]) -> bool:
    """Whether this is the answer's skeleton, and one that cannot work as it stands."""
    if not answer.skeleton or _code(piece.node) not in _skeletons(answer.skeleton):
        return False
    if getattr(piece.node, "bases", None) and not any(
        map(_is_filled_by_hand, ast.walk(piece.node))
    ):
        return False
    # One with no gap has a bug to mend, unless it only passes on the work of another answer.
    uses_others = piece.scope.later.reads & wanted.keys() - {answer.name}
    return _has_gap(piece.node) or not (answer.blank or uses_others)


def _is_filled_by_hand(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) or is_stub(node)


@lru_cache(maxsize=1024)
def _skeletons(source: str) -> list[list[object]]:
    try:
        return [*map(_code, ast.parse(source).body)]
    except SyntaxError:  # `grader verify` reports it
        return []


@lru_cache(maxsize=128)
def _code(node: ast.stmt) -> list[object]:
    """Equal for definitions that differ only in layout, comments and the text of docstrings."""
    docstrings = {part.value for part in ast.walk(node) if isinstance(part, ast.Expr)}
    return [
        None if isinstance(part, ast.Constant) and part in docstrings else outline
        for part, outline in zip(ast.walk(node), shape(node))
    ]


def _has_gap(node: ast.stmt) -> bool:
    return any(
        _is_empty(part)
        if isinstance(part, ast.FunctionDef)
        else is_stub(part) or _is_ellipsis(getattr(part, "value", None))
        for part in ast.walk(node)
    )


def _is_empty(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(_is_empty, body))
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Return(value=value):
            return _is_ellipsis(value)
    return is_stub(node)


def _is_ellipsis(node: object) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def _is_blank(value: ast.expr) -> bool:
    match value:
        case ast.Constant(value=constant):
            return not constant.strip() if isinstance(constant, str) else constant in (None, ...)
        case ast.Dict(values=items) | ast.List(elts=items) | ast.Tuple(elts=items):
            return all(map(_is_blank, items))
    return False


def _kind(value: ast.expr) -> type:
    return type(value.value) if isinstance(value, ast.Constant) else type(value)
