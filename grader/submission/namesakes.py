"""Finds the helpers that a later exercise took the name of.

Each exercise works when the student runs it, and the earlier one breaks only in the whole file.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.i18n import translator
from grader.submission.notes import listed
from grader.submission.parsing import Piece, differ
from grader.submission.program import Wanted

_ = translator(__file__)

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.ImportFrom)


def taken_names(
    pieces: Sequence[Piece], needs: Mapping[str, set[object]], wanted: Mapping[str, Wanted]
) -> Iterator[tuple[str, list[Piece], str]]:
    """Each answer concerned, the statements to leave out for it, and what to tell the student."""
    versions = versions_of(pieces, wanted)
    results = [(name, piece) for piece in pieces if (name := _own_result(piece, wanted))]
    for name, own in needs.items():
        taken = [*_usurpers(pieces, own, versions, name), *(r for r in results if r[1] in own)]
        if taken:
            remark = _(
                "Later code replaces what {name} relies on ({helpers}), so {name} was graded "
                "with the earlier version. Give each thing a name of its own.",
                name=name,
                helpers=listed(helper for helper, _piece in taken),
            )
            yield name, [piece for _helper, piece in taken], remark


def _own_result(piece: Piece, wanted: Mapping[str, Wanted]) -> str:
    """`astar = astar(problem, h)` is a demo with an unlucky variable."""
    match piece.node:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id=called))):
            is_function = name in wanted and wanted[name].parameters is not None
            return name if name == called and is_function else ""
    return ""


def versions_of(kept: Sequence[Piece], answers: Collection[str]) -> dict[str, list[Piece]]:
    """The helpers that have differing definitions."""
    versions: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in kept:
        if isinstance(piece.node, _DEFINITIONS):
            for name in piece.scope.now.binds - {*answers}:
                versions[name].append(piece)
    return {name: found for name, found in sorted(versions.items()) if differ(found)}


def _usurpers(
    pieces: Sequence[Piece], own: set[object], versions: dict[str, list[Piece]], answer: str
) -> Iterator[tuple[str, Piece]]:
    """The later definitions of the answer's helpers, where other code was written for them.

    `own` holds what the answer needs.
    """
    if not any(map(own.issuperset, versions.values())):
        return
    written = [piece for piece in pieces if answer in piece.scope.now.binds]
    if not written:
        return
    last = written[-1]
    others = [
        piece
        for piece in pieces
        if piece not in own
        and isinstance(piece.node, ast.FunctionDef | ast.ClassDef)
        and piece.place.position > last.place.position
    ]
    wanted_by_others = {name for piece in others for name in piece.scope.later.reads}
    for name, found in versions.items():
        if name in wanted_by_others and own.issuperset(found):
            in_force = max(1, sum(not _is_later(piece, last) for piece in found))
            yield from ((name, piece) for piece in found[in_force:])


def _is_later(piece: Piece, answer: Piece) -> bool:
    """A cell runs as a whole, so a helper below the answer in its cell is still its own."""
    if answer.place.cell is not None:
        return (piece.place.cell or 0) > answer.place.cell
    return piece.place.position > answer.place.position
