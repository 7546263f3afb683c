"""Puts off a statement that uses a name defined only below it, as running cells by hand does."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Sequence

from grader.submission.effects import ANY_NAME
from grader.submission.parsing import Piece
from grader.submission.slicing import unchanging

# Names visited before the rest is left as it stands. Real files need a few thousand.
_EFFORT = 2_000_000


def in_working_order(pieces: Sequence[Piece]) -> list[Piece]:
    """The same statements. A file that runs from top to bottom keeps its meaning."""
    schedule = _Schedule(pieces)
    waiting = list(pieces)
    while waiting and schedule.effort < _EFFORT:
        left = schedule.sweep(waiting)
        if len(left) == len(waiting):
            first = schedule.deadlock_breaker(left)
            schedule.run(first)
            left.remove(first)
        waiting = left
    return schedule.order + waiting


class _Schedule:
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.order: list[Piece] = []
        self.effort = 0
        self._bound = {name for piece in pieces for name in piece.scope.now.binds}
        self._given = {name for piece in pieces for name in piece.scope.later.binds}
        self._given |= {*dir(builtins), "__file__"}
        self._inert = unchanging(pieces) | {
            name
            for piece in pieces
            if isinstance(piece.node, ast.ImportFrom | ast.ClassDef)
            for name in piece.scope.now.binds
        }
        self._defined: set[str] = set()
        self._reaches: defaultdict[str, set[str]] = defaultdict(set)

    def sweep(self, pieces: list[Piece]) -> list[Piece]:
        """Runs what can run, and returns the rest."""
        left: list[Piece] = []
        # What a waiting statement reads and writes: others that touch it keep their turn.
        read: set[str] = set()
        written: set[str] = set()
        for piece in pieces:
            if self.effort >= _EFFORT:
                left.append(piece)
                continue
            uses, binds = self.uses(piece), piece.scope.now.binds
            missing = self.missing(piece, uses)
            is_import = isinstance(piece.node, ast.Import | ast.ImportFrom)
            if is_import and not binds & (written - read):
                self.run(piece)
            elif missing or uses & written or binds & (read | written):
                left.append(piece)
                present = (uses - missing) & self._defined
                read |= present
                written |= (binds - missing) | (present - self._inert)
            else:
                self.run(piece)
        return left

    def deadlock_breaker(self, left: list[Piece]) -> Piece:
        """Of statements that wait on each other, the first, unless it is sure to fail.

        A name that only a called function mentions may be on a branch that is never taken.
        """
        return next((p for p in left if not self.missing(p, p.scope.now.reads)), left[0])

    def run(self, piece: Piece) -> None:
        now, later = piece.scope.now, piece.scope.later
        self.order.append(piece)
        self._defined |= now.binds
        for name in now.binds | now.stores:
            self.effort += len(now.reads) + len(later.reads)
            if self.effort >= _EFFORT:
                return
            self._reaches[name] |= now.reads | later.reads | later.binds

    def uses(self, piece: Piece) -> set[str]:
        """The names that running this may read, in the functions that it calls too."""
        scope = piece.scope
        names = set(scope.now.reads)
        if scope.now.calls and not isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
            names |= scope.later.reads
            pending = list(names)
            while pending:
                found = self._reaches.get(pending.pop(), set()) - names
                names |= found
                pending += found
        self.effort += len(names) + 10
        return names

    def missing(self, piece: Piece, uses: set[str]) -> set[str]:
        """Those of `uses` that another statement has yet to define."""
        self.effort += 1
        names = uses - self._defined - self._given
        if not isinstance(piece.node, ast.AugAssign | ast.Assign):
            names -= piece.scope.now.binds
        star_to_come = ANY_NAME in self._bound and ANY_NAME not in self._defined
        return {n for n in names if n in self._bound or (star_to_come and n.isidentifier())}
