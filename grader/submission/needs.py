"""What each answer relies on, as far as the text shows.

Every statement is run whatever this says. It decides who waits when time is short, and which
accidents are worth a note.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from grader.submission.effects import ANY_NAME, BUILT_IN
from grader.submission.parsing import Piece

_STATELESS = BUILT_IN - {"open"}


class Needs:
    """Leads from names to the statements that set them, and on to the names that those read.

    With `in_doubt`, whatever reads a value may also change it, and so may a call of an answer.
    """

    def __init__(self, pieces: Sequence[Piece], answers: Collection[str], in_doubt: bool = False):
        self._leads_to: defaultdict[object, list[object]] = defaultdict(list)
        self.fixed = _unchanging(pieces)
        leads_to, fixed = self._leads_to, self.fixed
        bound_in: defaultdict[str, set[str]] = defaultdict(set)
        for piece in pieces:
            bound_in[piece.place.file] |= piece.scope.now.binds
        known = BUILT_IN.union(*bound_in.values())
        for piece in pieces:
            now, later = piece.scope.now, piece.scope.later
            reads = now.reads | later.reads
            leads_to[piece] += [*reads, ANY_NAME] if reads - known else reads
            if len(bound_in) > 1:
                leads_to[piece] += piece.scope.attributes - bound_in[piece.place.file]
            sets = now.binds | now.stores | (now.fills - fixed)
            sets_later = later.binds | later.stores | (later.fills - fixed)
            if in_doubt:
                leads_to[piece] += now.binds
                # `random.seed(0)` changes a module, but `check(astar)` does not change astar.
                sets |= (now.fills - fixed.intersection(answers)) | (now.reads - fixed - _STATELESS)
                sets_later |= (reads if later.reads or later.calls else set()) - fixed - _STATELESS
            for name in sets:
                leads_to[name].append(piece)
            # A function's effects take place in whichever statement may come to call it.
            carried = ("carried by", piece)
            for source in (*sets_later, *(("call of", name) for name in reads)):
                leads_to[source].append(carried)
            held_by = (now.binds | now.stores) - set(() if in_doubt else answers)
            leads_to[carried] += [("call of", name) for name in held_by]
            leads_to[carried] += [piece] if now.calls else []

    def of(self, names: Iterable[str]) -> set[object]:
        """The statements, and the names, that these lead to."""
        pending: list[object] = [*names]
        reached = set(pending)
        while pending:
            found = set(self._leads_to.get(pending.pop(), ())) - reached
            reached |= found
            pending += found
        return reached


def _unchanging(pieces: Sequence[Piece]) -> set[str]:
    """Names that only ever stand for a function, a class, an import or a constant."""
    fixed, others = {""}, set[str]()
    for piece in pieces:
        match piece.node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                fixed |= piece.scope.now.binds
            case ast.Assign(value=ast.Constant() | ast.Lambda()):
                fixed |= piece.scope.now.binds
            case _:
                others |= piece.scope.now.binds
        others |= piece.scope.later.binds
    return fixed - others
