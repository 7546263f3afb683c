"""Lists a submission's syntax errors, each with the answers that it costs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from grader.submission.parsing import Parsed
from grader.submission.program import BrokenStatement, Wanted
from grader.submission.starters import fills_in, is_starter


def syntax_errors(
    parsed: Parsed, needs: Mapping[str, set[object]], wanted: Mapping[str, Wanted]
) -> Iterator[BrokenStatement]:
    """An error costs nothing where a later statement defines the same name anew."""
    last = {
        name: piece.place.position
        for piece in (parsed.pieces if parsed.broken else ())
        if not is_starter(piece, wanted)
        for name in piece.scope.now.binds
        if not fills_in(piece, name)
    }
    for error in parsed.broken:
        lost = {name for name in error.names if last.get(name, (0, 0)) <= error.place.position}
        names = tuple(name for name in needs if not lost.isdisjoint(needs[name]))
        yield BrokenStatement(*error.place, error.source, error.reason, names, error.statement)
