"""Ties a result to the work: the lines that it points at, and where each exercise's answer is."""

from __future__ import annotations

import re
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from grader.classroom.gradebook import Grade
from grader.classroom.reading.given import Given
from grader.classroom.reading.work import Place, Work, WorkFile
from grader.report import outline
from grader.report.text import shortened
from grader.result import ExerciseResult, Location, OverallGrade, Result, Suspect
from grader.submission.magics import cell_magic
from grader.submission.tags import ANSWER, WRITTEN

_DEFINITION = re.compile(
    r"\n(?:(?:(?:async )?def +|class +|# BEGIN ANSWER )(\w+)|(\w+) *[:=]|<!-- ANSWER (\S+))"
)


class Pointer(NamedTuple):
    """What a result says of one line. `edit` is the diff that mends it."""

    kind: Literal["suspect", "raised"]
    place: Place
    exercise: str
    text: str
    edit: str = ""


class Verdict(NamedTuple):
    """One exercise, as the page tells it. `anchor` leads to its answer.

    `lines` have a sign, words and an anchor, and `failed` checks a title, points and a message.
    """

    title: str
    status: str
    points: str
    anchor: str
    mistakes: tuple[str, ...]
    lines: tuple[tuple[str, str, str], ...]
    remarks: tuple[str, ...]
    failed: tuple[tuple[str, str, str], ...]
    checks: int


class Verdicts:
    """`main` is the file that most likely holds the answers."""

    def __init__(self, work: Work, result: Result | None, given: Given) -> None:
        exercises = result.exercises if result else []
        self._names = {
            each.id: given.answers.get(each.id) or [each.id, *(one.name for one in each.written)]
            for each in exercises
        }
        self._written: dict[str, Place] = {}
        found = {file.name: self._definitions(file) for file in work.files if file.is_python}
        self.pointers = {each.id: list(dict.fromkeys(self._pointers(each))) for each in exercises}
        pointed = {each.place.file for own in self.pointers.values() for each in own}
        wanted, notes = set(chain(*self._names.values())), " ".join(result.notes if result else ())

        def likelihood(name: str) -> tuple[bool, int, int]:
            # Of several copies, the note on which one was graded names that one first.
            mention = notes.find(name) if name in notes else len(notes)
            return name in pointed, len(wanted & found[name].keys()), -mention

        ranked = sorted(found, key=likelihood, reverse=True)
        self.main = next(iter(ranked), "")
        self._defined = ChainMap(*map(found.__getitem__, ranked))

    def by_place(self) -> dict[Place, list[Pointer]]:
        """Exercises that share a faulty line share its remark."""
        shared: dict[tuple[Place, str], list[Pointer]] = defaultdict(list)
        for pointer in (each for own in self.pointers.values() for each in own):
            shared[pointer.place, pointer.text].append(pointer)
        found = defaultdict(list)
        for (place, _text), alike in shared.items():
            titles = ", ".join(dict.fromkeys(each.exercise for each in alike))
            found[place].append(alike[0]._replace(exercise=titles))
        return dict(found)

    def on(
        self,
        exercise: ExerciseResult,
        told: OverallGrade | None,
        grade: Grade,
        anchor: Callable[[Place | None], str],
        mask: Callable[[str], str],
    ) -> Verdict:
        """`told` is the grade, if this is the attempt that counts."""
        names = [f"cell {exercise.id}", *self._names[exercise.id]]
        answered = exercise.checks if exercise.status != "missing" else []
        return Verdict(
            exercise.title,
            outline.status_class(exercise),
            outline.shown_points(exercise, told),
            anchor(next(filter(None, map(self._defined.get, names)), None)),
            tuple(mask(each.title) for each in exercise.diagnoses if each.mistake),
            tuple(
                ("⚑" if each.kind == "suspect" else "✕", _in_words(each.place), anchor(each.place))
                for each in self.pointers[exercise.id]
            ),
            tuple(_remarks(exercise, grade if told else None)),
            tuple(
                (
                    check.title,
                    outline.points(check.score, check.max_score) if check.max_score else "",
                    mask(shortened(check.message, 400)),
                )
                for check in answered
                if check.status in ("failed", "partial")
            ),
            len(exercise.checks),
        )

    def _definitions(self, file: WorkFile) -> dict[str, Place]:
        """Where each name is last defined, and each exercise's first cell for an answer."""
        defined: dict[str, Place] = {}
        for cell in file.cells:
            name, number, source = file.name, cell.number, cell.source
            if cell.tags.role in (ANSWER, WRITTEN):
                exercise = cell.tags.exercise or cell.tags.label
                defined.setdefault(f"cell {exercise}", Place(name, number, 1))
            if (magic := cell_magic(source)) and magic.written_file and not magic.appends:
                above = source.count("\n") - magic.body.count("\n")
                self._written[magic.written_file] = Place(name, number, above)
            line, at = 1, 0
            for found in _DEFINITION.finditer("\n" + source):
                line, at = line + source.count("\n", at, found.start()), found.start()
                if cell.is_code or found[3]:
                    defined[found[found.lastindex or 0]] = Place(name, number, line)
        return defined

    def _pointers(self, exercise: ExerciseResult) -> Iterator[Pointer]:
        for suspect in exercise.suspects:
            place = self._place(suspect)
            yield Pointer("suspect", place, exercise.title, suspect.message, suspect.edit)
        seen = set()
        for error in (exercise.syntax_error, *(check.error for check in exercise.checks)):
            if error and error.frames and (error.frames[-1], error.type) not in seen:
                seen.add((error.frames[-1], error.type))
                text = shortened(": ".join(filter(None, [error.type, error.text])), 300)
                yield Pointer("raised", self._place(error.frames[-1]), exercise.title, text)

    def _place(self, at: Location | Suspect) -> Place:
        """A line of a module that a cell wrote is shown in that cell."""
        for name, start in self._written.items():
            if at.cell is None and f"/{at.file}".endswith(f"/{name}"):
                return start._replace(line=start.line + at.line)
        return Place(at.file, at.cell, at.line)


def _in_words(place: Place) -> str:
    return f"Cell {place.cell}, line {place.line}" if place.cell else f"Line {place.line}"


def _remarks(exercise: ExerciseResult, grade: Grade | None) -> Iterator[str]:
    if exercise.status == "missing":
        yield outline.status_name(exercise)
    if added := exercise.adjustment:
        yield f"{outline.ADJUSTMENT_NAMES[added.kind]}: {outline.signed(added.points)}"
    if grade is None:
        return
    overridden = {each.exercise for each in grade.overrides}.difference(grade.outgrown)
    if exercise.id in overridden:
        yield f"Staff set this score. The automatic one is {exercise.score:g}."
    if any(exercise.id == each for each, _name in grade.unreviewed):
        yield "A written answer is not marked yet."
