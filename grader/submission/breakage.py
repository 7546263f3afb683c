"""Lists a submission's syntax errors, each with the answers that it costs."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.submission.parsing import Parsed, Piece, Rejected
from grader.submission.program import Broken, Wanted
from grader.submission.starters import fills_in, is_starter


def syntax_errors(
    used: Sequence[Parsed],
    others: Sequence[Parsed],
    wanted: Mapping[str, Wanted],
    absent: Collection[str],
) -> Iterator[Broken]:
    """Those of the files in use, then those of `others` that an `absent` answer was lost to."""
    if not any(parsed.broken for parsed in (*used, *others)):
        return
    needs = _needs(used, wanted)
    for parsed in used:
        for error, lost in _losses(parsed, wanted):
            yield _broken(error, [name for name in wanted if not lost.isdisjoint(needs[name])])
    for parsed in others:
        for error, lost in _losses(parsed, wanted):
            if names := [name for name in wanted if name in lost and name in absent]:
                yield _broken(error, names)


def _broken(error: Rejected, names: Sequence[str]) -> Broken:
    return Broken(*error.place, error.source, error.reason, tuple(names))


def _losses(parsed: Parsed, wanted: Mapping[str, Wanted]) -> Iterator[tuple[Rejected, set[str]]]:
    """Each error, with those of its names that no later statement defines anew."""
    last = {
        name: (piece.place.cell or 0, piece.place.line)
        for piece in parsed.pieces
        if not is_starter(piece, wanted)
        for name in piece.scope.now.binds
        if not fills_in(piece, name)
    }
    for error in parsed.broken:
        position = (error.place.cell or 0, error.place.line)
        yield error, {name for name in error.names if last.get(name, position) <= position}


def _needs(files: Sequence[Parsed], wanted: Collection[str]) -> dict[str, set[object]]:
    """Each answer's own name, and every name that it reads, directly or through helpers."""
    leads_to: defaultdict[object, list[object]] = defaultdict(list)
    for piece in (piece for parsed in files for piece in parsed.pieces):
        now, later = piece.scope.now, piece.scope.later
        for name in now.binds | now.stores:
            leads_to[name].append(piece)
        leads_to[piece] += now.reads | later.reads
        leads_to[piece] += _borrowed(piece) if len(files) > 1 else ()
    needs: dict[str, set[object]] = {}
    for name in wanted:
        reached = needs[name] = {name}
        pending: list[object] = [name]
        while pending:
            found = set(leads_to.get(pending.pop(), ())) - reached
            reached |= found
            pending += found
    return needs


def _borrowed(piece: Piece) -> Iterator[str]:
    """What it may take from another file: `f` in `helper.f` and in `from helper import f as g`."""
    for node in ast.walk(piece.node):
        match node:
            case ast.Attribute(attr=name) | ast.alias(name=name):
                yield name
