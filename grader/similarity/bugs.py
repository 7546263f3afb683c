"""Finds pairs that go wrong in the same unusual way."""

from __future__ import annotations

import keyword
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.result import ExerciseResult, Result, Suspect
from grader.similarity.rarity import FEW, as_points, pairs_among, surprise, who_else
from grader.similarity.records import STANDS_OUT, Reason, Span, Work
from grader.similarity.values import Sheets

# Honest students make the same mistakes, so these alone never make a pair stand out.
_MOST_POINTS = 0.7 * STANDS_OUT
_NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")
# For each sort of sign: what both do, and what it adds to the weight of its rarity.
_SORTS = {
    "checks": ("fail the very same checks", -1.5),
    "mistake": ("make the mistake “{}”", -1.0),
    "results": ("return the same wrong results", -0.5),
    "answers": ("give the same wrong answers", 0.0),
    "line": ("have the same faulty line", 1.0),
}


class _Sign(NamedTuple):
    exercise: str
    sort: str
    what: str


class Bugs:
    def __init__(
        self,
        works: Sequence[Work],
        sheets: Sequence[Sheets],
        titles: dict[str, str],
        result_of: Callable[[Work], Result | None],
    ) -> None:
        self._size, self._titles = len(works), titles
        self._signs: dict[Work, dict[_Sign, tuple[Span, ...]]] = defaultdict(dict)
        self._holders: dict[_Sign, list[Work]] = defaultdict(list)
        self._mistakes: dict[str, str] = {}
        for work in works:
            self._read_summary(work)
        # Unpacking a result is slow, and the same faulty line fails the same checks.
        alike: dict[Work, set[str]] = defaultdict(set)
        for sign, holders in self._holders.items():
            for work in holders if sign.sort == "checks" and len(holders) > 1 else ():
                alike[work].add(sign.exercise)
        for work, exercises in alike.items():
            result = result_of(work)
            for exercise in result.exercises if result else ():
                if exercise.id in exercises:
                    self._read_result(work, exercise)
        for each in sheets:
            self._read_answers(each)

    def candidates(self) -> Iterator[tuple[Work, Work]]:
        for sign, holders in self._holders.items():
            if len(holders) <= FEW and self._weight(sign):
                yield from pairs_among(holders)

    def points(self, first: Work, second: Work) -> float:
        return sum(points for points, _signs in self._shared(first, second))

    def reasons(self, first: Work, second: Work) -> list[Reason]:
        found = []
        for points, signs in self._shared(first, second):
            text = " ".join(
                f"Both {_SORTS[sign.sort][0].format(self._mistake(sign))}. "
                + who_else(len(self._holders[sign]), self._size)
                for sign in signs
            )
            ours, theirs = (
                tuple(span for sign in signs for span in self._signs[work][sign])
                for work in (first, second)
            )
            title = self._titles.get(signs[0].exercise, signs[0].exercise)
            found.append(Reason("bugs", points, f"The same bug in {title}", text, ours, theirs))
        return found

    def _mistake(self, sign: _Sign) -> str:
        return self._mistakes.get(sign.what) or sign.what.replace("_", " ")

    def _weight(self, sign: _Sign) -> float:
        rarity = surprise(len(self._holders[sign]), self._size)
        return max(0.0, rarity + _SORTS[sign.sort][1]) if rarity > 1 else 0.0

    def _shared(self, first: Work, second: Work) -> list[tuple[float, list[_Sign]]]:
        """An exercise counts by its rarest sign, and a mistake once however often it is made."""
        if not (signs := self._signs[first].keys() & self._signs[second].keys()):
            return []
        by_exercise: dict[str, list[_Sign]] = defaultdict(list)
        for sign in sorted(filter(self._weight, signs), key=lambda s: (-self._weight(s), s)):
            by_exercise[sign.exercise].append(sign)
        found, made, room = [], set[str](), _MOST_POINTS
        for own in by_exercise.values():
            mistakes = {sign.what for sign in own if sign.sort == "mistake"}
            if room > 0 and not (mistakes and mistakes <= made):
                found.append((min(as_points(self._weight(own[0]), self._size), room), own))
                room -= found[-1][0]
            made |= mistakes
        return found

    def _add(self, work: Work, sign: _Sign, *spans: Span) -> None:
        if sign not in self._signs[work]:
            self._signs[work][sign] = spans
            self._holders[sign].append(work)

    def _read_summary(self, work: Work) -> None:
        summary = work.attempt.summary if work.attempt else None
        for exercise in summary.exercises if summary else ():
            failed = [name for name, passed in exercise.passed.items() if not passed]
            if exercise.attempted and failed:
                self._add(work, _Sign(exercise.id, "checks", " ".join(failed)))
                for mistake in exercise.mistakes:
                    self._add(work, _Sign(exercise.id, "mistake", mistake))

    def _read_result(self, work: Work, exercise: ExerciseResult) -> None:
        for diagnosis in exercise.diagnoses:
            self._mistakes.setdefault(diagnosis.mistake or "", diagnosis.title)
        # A hidden check gives each student other inputs.
        public = (each for each in exercise.checks if not (each.hidden or each.personal))
        if got := [(e.name, e.evidence.got) for e in public if e.evidence and e.evidence.got]:
            self._add(work, _Sign(exercise.id, "results", repr(got)))
        for suspect in exercise.suspects:
            if suspect.verified and (span := _line_of(work, suspect)):
                line = work.pieces[span.piece].source[span.start : span.end]
                self._add(work, _Sign(exercise.id, "line", _shape(line)), span)

    def _read_answers(self, sheets: Sheets) -> None:
        """The same wrong answers to the same questions."""
        for work, wrong in sheets.wrong.items():
            if wrong:
                what = repr(
                    [(name, each, sheets.right[work][name]) for name, each in wrong.items()]
                )
                spans = (work.values[name].span for name in wrong)
                self._add(work, _Sign(sheets.exercise.id, "answers", what), *spans)


def _line_of(work: Work, suspect: Suspect) -> Span | None:
    for number, piece in enumerate(work.pieces):
        is_its_file = piece.file.rpartition("/")[2] == suspect.file.rpartition("/")[2]
        if piece.cell == suspect.cell and is_its_file:
            lines = piece.source.split("\n")
            if 1 <= suspect.line <= len(lines):
                start = sum(len(line) + 1 for line in lines[: suspect.line - 1])
                return Span(number, start, start + len(lines[suspect.line - 1]))
    return None


def _shape(line: str) -> str:
    """The same whatever its names, spacing and comment."""
    unnamed = _NAME.sub(lambda name: name[0] if keyword.iskeyword(name[0]) else "_", line)
    return "".join(unnamed.partition("#")[0].split())
