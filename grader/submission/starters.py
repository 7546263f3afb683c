"""Tells a starter that was left as it came from an answer."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from grader.submission.parsing import Piece, shape
from grader.submission.program import Wanted


def is_starter(piece: Piece, wanted: Mapping[str, Wanted]) -> bool:
    match piece.node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name, bases=[]) if name in wanted:
            return _is_empty(piece.node)
        case ast.FunctionDef(body=[ast.Expr(), ast.Raise()]):  # for an exercise that is not graded
            return _is_empty(piece.node)
        case (
            ast.Assign(targets=[ast.Name(id=name)], value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
        ) if name in wanted:
            starter = ast.parse(wanted[name].starter.strip() or "None", mode="eval").body
            if _is_blank(value) and _kind(value) in (_kind(starter), type(...)):
                return True
            return type(value) is type(starter) and shape(value) == shape(starter)
        case ast.AnnAssign(target=ast.Name(), value=None):
            return True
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
        is_bound = name in elsewhere
        is_redefined = is_bound or any(name in p.scope.now.binds for p in events if p not in own)
        for piece, following in zip(events, [*events[1:], None]):
            if isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
                if piece in own and is_redefined:
                    stale.add(piece)
            elif piece in own and is_bound and not (following and fills_in(following, name)):
                stale.add(piece)
            is_bound = is_bound or name in piece.scope.now.binds
    return [piece for piece in pieces if piece not in stale]


def fills_in(piece: Piece, name: str) -> bool:
    """Whether this builds on the value that `name` has: `name["bfs"] = ...`, `name += ...`."""
    now = piece.scope.now
    return name in now.stores | now.fills or name in now.binds & now.reads


def _is_empty(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(_is_empty, body))
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name in ("NotImplementedError", "NotImplemented")
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
    return False


def _is_blank(value: ast.expr) -> bool:
    match value:
        case ast.Constant(value=constant):
            return not constant.strip() if isinstance(constant, str) else constant in (None, ...)
        case ast.Dict(values=items) | ast.List(elts=items) | ast.Tuple(elts=items):
            return all(map(_is_blank, items))
    return False


def _kind(value: ast.expr) -> type:
    return type(value.value) if isinstance(value, ast.Constant) else type(value)
