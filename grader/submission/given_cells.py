"""Puts back the given code that a student changed or deleted."""

from __future__ import annotations

from dataclasses import replace

from grader.i18n import translator
from grader.submission.blanks import Blank
from grader.submission.effects import BUILT_IN
from grader.submission.parsing import Parsed, Piece
from grader.submission.tags import TEST

_ = translator(__file__)


def put_back(parsed: Parsed, blank: Blank, code: list[list[Piece]]) -> None:
    """Mends `code`, which has the statements of each of the student's cells.

    A locked cell is put back as nbgrader would, but what the student added to it stays. Any other
    given cell is theirs to change, and is put back only if it is gone and its names are missed.
    """
    pairs, cells = parsed.pairs, parsed.document.cells
    given = [n for n, cell in enumerate(blank.cells) if not cell.tags.role]
    # A kernel's history, or a notebook written from scratch, has deleted nothing.
    if 2 * len(pairs) < len(blank.cells) or any(cell.tags.run for cell in cells):
        given = [n for n in given if n in pairs]
    present = {piece.shape for piece in parsed.pieces}
    bound = BUILT_IN.union(*(p.scope.now.binds | p.scope.later.binds for p in parsed.pieces))
    missed = _reads([*parsed.pieces, *(p for test in blank.code_of(TEST) for p in test)]) - bound
    for n in reversed(given):
        if all(piece.shape in present for piece in blank.code[n]):
            continue
        names = {name for piece in blank.code[n] for name in piece.scope.now.binds}
        is_locked = blank.cells[n].tags.locked or (n in pairs and cells[pairs[n]].tags.locked)
        if not is_locked and (n in pairs or not names & missed):
            continue
        missed |= _reads(blank.code[n]) - bound
        copies = [
            replace(
                piece, place=piece.place._replace(file=_("the handout")), is_given=True, output=0
            )
            for piece in blank.code[n]
        ]
        parsed.restored += copies
        if n in pairs:
            added = [p for p in code[pairs[n]] if not p.is_given and not p.scope.now.binds & names]
            code[pairs[n]] = copies + added
        elif below := [m for later, m in pairs.items() if later > n]:
            above = [m for earlier, m in pairs.items() if earlier < n]
            code[min(below[0], above[-1] + 1 if above else 0)][:0] = copies
        else:
            code[-1] += copies


def _reads(pieces: list[Piece]) -> set[str]:
    return {name for piece in pieces for name in piece.scope.now.reads | piece.scope.later.reads}
