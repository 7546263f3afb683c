"""Puts the cells that a kernel has run in the blank notebook's order, as the grader will run them.

Questions reuse names, and students go back and forth between them. So each question must be
checked on its own cells, whichever ran last.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from grader.handout.selfcheck_backend.history import current_cells, parsed_cell
from grader.notebooks import Cell, code_cell
from grader.submission.blanks import Blank
from grader.submission.furniture import checked_by
from grader.submission.parsing import Parsed
from grader.submission.program import Wanted


class _Spot(NamedTuple):
    height: float = -1
    exercise: str = ""


def in_order(
    history: Sequence[str], asked: Sequence[Wanted], blank: Blank, saved: Parsed | None
) -> list[Cell]:
    """Each cell keeps the number of its run, and each exercise's cells end with its `check`."""
    wanted = {each.name: each for each in asked}
    runs = [parsed_cell(source, wanted) for source in history]
    starts = _starts(blank)
    spots = list(_spots(runs, asked, blank, starts, saved))
    reused = {*wanted, *(name for section in blank.sections.values() for name in section.binds)}
    sources = current_cells(history, wanted, spots, reused)
    cells = list(zip(spots, sources))
    cells += [(spot, f"check({name!r})") for name, spot in starts.items()]
    return [
        code_cell(source) | {"metadata": {"grader": {"exercise": spot.exercise, "run": run}}}
        for (spot, source), run in sorted(zip(cells, count(1)), key=lambda each: each[0][0].height)
    ]


def _starts(blank: Blank) -> dict[str, _Spot]:
    """Each exercise's first answer or test. What is given above that keeps its own place."""
    return {
        exercise: _Spot(next((n for n in own if blank.cells[n].tags.role), own[-1]), exercise)
        for exercise, own in blank.indexes.items()
    }


def _spot_at(height: float, blank: Blank, starts: dict[str, _Spot]) -> _Spot:
    """Whatever stands between an exercise's cells has to run before its `check`."""
    around = (s for s in starts.values() if s.height <= height <= blank.indexes[s.exercise][-1])
    return next(around, _Spot(height))


def _spots(
    runs: Sequence[Parsed],
    asked: Sequence[Wanted],
    blank: Blank,
    starts: dict[str, _Spot],
    saved: Parsed | None,
) -> Iterator[_Spot]:
    """Where each run belongs: by its text, by the answers that it sets, or by the next `check`."""
    by_text, by_name = defaultdict(set), defaultdict(set)
    for index, cell in enumerate(blank.cells):
        by_text[cell.source.strip()].add(_spot_at(index, blank, starts))
    for source, spot in _saved_spots(saved, blank, starts) if saved else ():
        if spot.exercise or source not in by_text:
            by_text[source].add(spot)
    for answer in (each for each in asked if each.exercise in starts):
        by_name[answer.name].add(starts[answer.exercise])
    checks = [
        {starts[e] for p in run.pieces for e in map(blank.labels.get, checked_by(p.node)) if e}
        for run in runs
    ]
    last = _Spot()
    for index, run in enumerate(runs):
        names = {name for piece in run.pieces for name in piece.scope.now.binds}
        clues = (
            by_text[run.document.cells[0].source.strip()],
            {spot for name in names if len(by_name[name]) == 1 for spot in by_name[name]},
            next((each for each in checks[index:] if len(each) == 1), set()),
        )
        last = next((min(spots) for spots in clues if len(spots) == 1), last)
        yield last


def _saved_spots(
    saved: Parsed, blank: Blank, starts: dict[str, _Spot]
) -> Iterator[tuple[str, _Spot]]:
    given, above = {m: n for n, m in saved.pairs.items()}, -1
    for index, cell in enumerate(saved.document.cells if given else ()):
        above = given.get(index, above)
        if cell.is_code:
            spot = _spot_at(above if index in given else above + 0.5, blank, starts)
            own = starts.get(saved.sections[cell.number].exercise)
            if own and above >= own.height - 1 and index not in given:
                spot = own
            yield cell.source.strip(), spot
