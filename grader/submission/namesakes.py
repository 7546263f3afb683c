"""Finds the helpers that a later exercise took the name of.

Each exercise works when the student runs it, and the earlier one breaks only in the whole file.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from grader.submission.parsing import Piece, differ

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.ImportFrom)


def versions_of(kept: Sequence[Piece], answers: Collection[str]) -> dict[str, list[Piece]]:
    """The helpers that have differing definitions."""
    versions: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in sorted(kept, key=_position):
        if isinstance(piece.node, _DEFINITIONS):
            for name in piece.scope.now.binds - {*answers}:
                versions[name].append(piece)
    return {name: found for name, found in sorted(versions.items()) if differ(found)}


def usurpers(
    pieces: Sequence[Piece], own: set[Piece], versions: dict[str, list[Piece]], answer: str
) -> Iterator[tuple[str, Piece]]:
    """The later definitions of the answer's helpers, where other code was written for them.

    `own` holds what the answer needs.
    """
    if not any(map(own.issuperset, versions.values())):
        return
    written = [piece for piece in own if answer in piece.scope.now.binds]
    if not written:
        return
    last = max(written, key=_position)
    others = [
        piece
        for piece in pieces
        if piece not in own
        and isinstance(piece.node, ast.FunctionDef | ast.ClassDef)
        and _position(piece) > _position(last)
    ]
    wanted_by_others = {name for piece in others for name in piece.scope.later.reads}
    for name, found in versions.items():
        if name in wanted_by_others and own.issuperset(found):
            in_force = max(1, sum(not _is_later(piece, last) for piece in found))
            yield from ((name, piece) for piece in found[in_force:])


def _position(piece: Piece) -> tuple[int, int]:
    return piece.place.cell or 0, piece.place.line


def _is_later(piece: Piece, answer: Piece) -> bool:
    """A cell runs as a whole, so a helper below the answer in its cell is still its own."""
    if answer.place.cell is not None:
        return (piece.place.cell or 0) > answer.place.cell
    return _position(piece) > _position(answer)
