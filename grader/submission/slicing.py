"""Finds the top-level statements that some names may depend on. When in doubt, keeps."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from grader.submission import vocabulary
from grader.submission.effects import ANY_NAME, Effects, bound_name
from grader.submission.parsing import Piece

# What belongs to the whole process: seeds, the recursion limit, a patched library.
_SETTINGS = "<settings>"

# A step of the search is a statement to keep, or a reason and a name.
_Step = Piece | tuple[str, str]
_NEEDED, _CHANGED, _RUN = "needed", "changed", "run"


def needed(
    pieces: Sequence[Piece], names: Iterable[str], helpers: Collection[str] = ()
) -> list[Piece]:
    """`helpers` are the student's own modules, which may keep state that cannot be seen here."""
    names = set(names)
    runnable = [piece for piece in pieces if not is_endless(piece.node)]
    return _reached(runnable, _dependencies(runnable, _Origins(runnable, helpers, names)), names)


def needed_by_each(pieces: Sequence[Piece], names: Collection[str]) -> dict[str, list[Piece]]:
    leads_to = _dependencies(pieces, _Origins(pieces, (), set(names)))
    return {name: _reached(pieces, leads_to, [name]) for name in names}


def _reached(
    pieces: Sequence[Piece], leads_to: dict[_Step, list[_Step]], names: Iterable[str]
) -> list[Piece]:
    pending: list[_Step] = [(_NEEDED, name) for name in (*names, _SETTINGS)]
    reached = set(pending)
    while pending:
        step = pending.pop()
        following = leads_to.get(step, [])
        if isinstance(step, tuple) and step[0] == _NEEDED:
            following = [*following, (_CHANGED, step[1])]
        for other in following:
            if other not in reached:
                reached.add(other)
                pending.append(other)
    return [piece for piece in pieces if piece in reached]


def is_endless(node: ast.stmt) -> bool:
    """A `while True` with no way out cannot be set-up: it never finished for the student."""
    return (
        isinstance(node, ast.While)
        and isinstance(node.test, ast.Constant)
        and bool(node.test.value)
        and not any(isinstance(part, ast.Break | ast.Raise) for part in ast.walk(node))
    )


def unchanging(pieces: Sequence[Piece]) -> set[str]:
    """Names that only ever stand for a function, a module or a constant."""
    fixed: set[str] = set()
    others: set[str] = set()
    for piece in pieces:
        match piece.node:
            case ast.FunctionDef(decorator_list=[]) | ast.Import():
                fixed |= piece.scope.now.binds
            case ast.Assign(value=ast.Constant() | ast.Lambda()):
                fixed |= piece.scope.now.binds
            case _:
                others |= piece.scope.now.binds
        others |= piece.scope.later.binds
    return fixed - others


class _Origins:
    """Where imported names come from, which decides what a call on them may change."""

    def __init__(self, pieces: Sequence[Piece], helpers: Collection[str], answers: set[str]):
        self.helpers, self.answers = helpers, answers
        self.fixed = unchanging(pieces)
        self.package: dict[str, str] = {}
        self.modules: set[str] = set()
        self.defined: set[str] = set()
        self.stateless = set(answers)
        self.original: dict[str, str] = {}
        for piece in pieces:
            if not isinstance(piece.node, ast.Import | ast.ImportFrom):
                self.defined |= piece.scope.now.binds
            if isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
                self.stateless.add(piece.node.name)
            for node in piece.scope.imports:
                for alias in node.names:
                    module = alias.name if isinstance(node, ast.Import) else node.module or ""
                    self.package[bound_name(alias)] = module.partition(".")[0]
                    self.original[bound_name(alias)] = alias.name
                    if isinstance(node, ast.Import):
                        self.modules.add(bound_name(alias))
                    elif alias.name == ANY_NAME and module in helpers:
                        self.package.update(dict.fromkeys(piece.scope.now.binds, module))

    def changes(self, effects: Effects, at_top_level: bool) -> set[str]:
        changed = (
            effects.stores | (effects.receivers - self.modules) | (effects.passed - self.fixed)
        )
        # A bound method, a closure or a callable object may change when it is called.
        changed |= effects.invoked - self.stateless - self.fixed - self.package.keys()
        if any(self._is_library(name) for name in effects.stores):
            changed.add(_SETTINGS)
        for root, name, result_unused in effects.calls:
            if not self._is_library(root) or name in vocabulary.HARMLESS or root in self.answers:
                continue
            in_helper = self.package.get(root) in self.helpers and (at_top_level or result_unused)
            if in_helper or vocabulary.SETTING.fullmatch(self.original.get(name, name)):
                changed.add(_SETTINGS)
            elif at_top_level and result_unused:
                changed.add(root)
        return changed

    def _is_library(self, name: str) -> bool:
        if name in self.package:
            return self.package[name] not in vocabulary.DISPLAY_LIBRARIES
        return ANY_NAME in self.package and name.isidentifier() and name not in self.defined

    def always_runs(self, piece: Piece) -> bool:
        if isinstance(piece.node, ast.Import | ast.ImportFrom):
            package = self.package.get(bound_name(piece.node.names[0]))
            if package == "__future__" or package in self.helpers:
                return True
        return ANY_NAME in piece.scope.now.binds


def _dependencies(pieces: Sequence[Piece], origins: _Origins) -> dict[_Step, list[_Step]]:
    leads_to: defaultdict[_Step, list[_Step]] = defaultdict(list)
    for piece in pieces:
        now, later = piece.scope.now, piece.scope.later
        reads = now.reads | later.reads
        leads_to[piece] += [(_NEEDED, name) for name in reads]
        for name in now.binds:
            leads_to[_NEEDED, name].append(piece)
        # Code that uses `eval` or `globals()` may read any name, and may bind any.
        leads_to[_NEEDED, ANY_NAME] += [(_NEEDED, name) for name in now.binds]
        if origins.always_runs(piece) or ANY_NAME in now.stores:
            leads_to[_NEEDED, _SETTINGS].append(piece)
        for name in origins.changes(now, at_top_level=True):
            leads_to[_CHANGED, name].append(piece)
        for name, sources in (*piece.scope.shares.items(), *piece.scope.holds.items()):
            for source in sources - origins.fixed:
                leads_to[_CHANGED, source].append((_CHANGED, name))

        # A function's effects take place in whichever statement may come to call it.
        carrier = (_RUN, f"<statement {id(piece)}>")
        leads_to[carrier] += [(_RUN, name) for name in now.binds | now.stores | now.receivers]
        if now.calls and not isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
            leads_to[carrier].append(piece)
        for name in later.binds | origins.changes(later, at_top_level=False):
            leads_to[_CHANGED, name].append(carrier)
        if ANY_NAME in later.stores:
            leads_to[_NEEDED, _SETTINGS].append(carrier)
        for name in reads:
            leads_to[_RUN, name].append(carrier)
            if now.calls and name in now.reads:
                leads_to[_RUN, name].append(piece)
    return leads_to
