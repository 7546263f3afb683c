"""From every cell that a kernel has run to the notebook that the student has now.

A cell is edited and run many times. Its earlier versions must be neither run again nor noted.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable, Mapping, Sequence, Set
from itertools import zip_longest

from grader.submission.documents import Cell, Document, clean_text
from grader.submission.limits import Allowance
from grader.submission.needs import Needs
from grader.submission.parsing import Parsed, Piece, parse
from grader.submission.program import Wanted
from grader.submission.repairs import STUDENT_ID
from grader.submission.starters import fills_in, is_starter


def current_cells(
    history: Sequence[str],
    wanted: Mapping[str, Wanted],
    groups: Sequence[Hashable] = (),
    reused: Set[str] = frozenset(),
) -> list[str]:
    """A source for each run, so that a cell's number is the one that Jupyter shows beside it.

    Where runs belong to `groups`, only a run of the same group replaces one of the `reused` names.
    """
    runs = list(zip_longest(history, groups))
    last_run = {run: index for index, run in enumerate(runs)}
    sources = [clean_text(run[0]) if last_run[run] == n else "" for n, run in enumerate(runs)]
    cells = [parsed_cell(source, wanted) for source in sources]
    pieces = [piece for cell in cells for piece in cell.pieces]
    useful = Needs(pieces, wanted, in_doubt=True).of(wanted)
    replaced: set[str] = set()
    in_group: dict[Hashable, set[str]] = {}
    for index in reversed(range(len(cells))):
        cell, group = cells[index], runs[index][1]
        replaced = replaced - reused | in_group.get(group, set())
        is_still_broken = any(error.names - replaced for error in cell.broken)
        kept = _surviving(cell, replaced, useful, wanted)
        in_group[group] = replaced & reused
        if not is_still_broken and (cell.broken or len(kept) < len(cell.pieces)):
            sources[index] = _at_their_lines(kept)
    return sources


def parsed_cell(source: str, wanted: Mapping[str, Wanted]) -> Parsed:
    return parse(Document("", (Cell(1, clean_text(source)),), True), wanted, Allowance(""))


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
