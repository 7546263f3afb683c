"""From every cell that a kernel has run to the notebook that the student has now.

A cell is edited and run many times. Its earlier versions must be neither run again nor noted.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence

from grader.submission.documents import Cell, Document, clean_text
from grader.submission.limits import Allowance
from grader.submission.needs import Needs
from grader.submission.parsing import Parsed, Piece, parse
from grader.submission.program import Wanted
from grader.submission.repairs import STUDENT_ID
from grader.submission.starters import fills_in, is_starter


def current_cells(history: Sequence[str], wanted: Mapping[str, Wanted]) -> list[str]:
    """A source for each run, so that a cell's number is the one that Jupyter shows beside it."""
    last_run = {source: index for index, source in enumerate(history)}
    sources = [clean_text(s) if last_run[s] == index else "" for index, s in enumerate(history)]
    cells = [
        parse(Document("", (Cell(1, source),), True), wanted, Allowance("")) for source in sources
    ]
    pieces = [piece for cell in cells for piece in cell.pieces]
    useful = Needs(pieces, wanted, in_doubt=True).of(wanted)
    replaced: set[str] = set()
    for index in reversed(range(len(cells))):
        cell = cells[index]
        is_still_broken = any(error.names - replaced for error in cell.broken)
        kept = _surviving(cell, replaced, useful, wanted)
        if not is_still_broken and (cell.broken or len(kept) < len(cell.pieces)):
            sources[index] = _at_their_lines(kept)
    return sources


def last_definitions(cell: Parsed, wanted: Mapping[str, Wanted]) -> dict[str, str]:
    """The code of each answer that is given, and of the id, without its layout and comments."""
    blanks = {STUDENT_ID: Wanted(STUDENT_ID, None, '""'), **wanted}
    return {
        name: ast.dump(piece.node)
        for piece in cell.pieces
        if (name := _defined(piece)) in blanks and not is_starter(piece, blanks)
    }


def _surviving(
    cell: Parsed, replaced: set[str], useful: set[object], wanted: Mapping[str, Wanted]
) -> list[Piece]:
    """Updates `replaced`: the names that later cells define anew before any answer reads them."""
    kept: list[Piece] = []
    defined = {name for error in cell.broken for name in error.names}
    for piece in reversed(cell.pieces):
        name, now = _defined(piece), piece.scope.now
        if name in replaced:
            continue
        kept.insert(0, piece)
        if name and not is_starter(piece, wanted):
            defined.add(name)
        if piece in useful:
            read = set(now.reads)
            if now.calls and not isinstance(piece.node, ast.FunctionDef | ast.ClassDef):
                read |= (replaced | defined) - wanted.keys() - {name, STUDENT_ID}
            replaced -= read
            defined -= read
    replaced |= defined
    return kept


def _defined(piece: Piece) -> str:
    """The one name that this statement defines afresh, if that is what it does."""
    match piece.node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) if not fills_in(piece, name):
            return name
    return ""


def _at_their_lines(pieces: Sequence[Piece]) -> str:
    source = ""
    for piece in pieces:
        source += "\n" * (piece.place.line - 1 - source.count("\n")) + piece.source.rstrip() + "\n"
    return source
