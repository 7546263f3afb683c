"""Ties a result to the work: the lines that it points at, and where each exercise's answer is."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from grader.classroom.reading.given import Given
from grader.classroom.reading.work import Place, Work
from grader.report.text import shortened
from grader.result import ExerciseResult, Location, Result, Suspect
from grader.submission.magics import cell_magic
from grader.submission.tags import ANSWER, WRITTEN

_DEFINITION = re.compile(
    r"(?m)^(?:(?:async )?def +|class +|# BEGIN ANSWER )(\w+)|^(\w+) *[:=]|^<!-- ANSWER (\S+)"
)


class Pointer(NamedTuple):
    """What a result says of one line. `edit` is the diff that mends it."""

    kind: Literal["suspect", "raised"]
    place: Place
    exercise: str
    text: str
    edit: str = ""


class Verdicts:
    def __init__(self, work: Work, result: Result | None, given: Given) -> None:
        self._given = given
        self._defined: dict[str, Place] = {}
        self._tagged: dict[str, Place] = {}
        self._written: dict[str, Place] = {}
        graded = result.file if result else ""
        # The last definition counts, and the graded file's comes before any other's.
        for file in sorted(work.files, key=lambda each: each.name == graded):
            for cell in file.cells if file.is_python else ():
                start = Place(file.name, cell.number, 1)
                if cell.tags.role in (ANSWER, WRITTEN):
                    self._tagged.setdefault(cell.tags.exercise or cell.tags.label, start)
                if (magic := cell_magic(cell.source)) and magic.written_file and not magic.appends:
                    above = cell.source.count("\n") - magic.body.count("\n")
                    self._written[magic.written_file] = start._replace(line=above)
                line, at = 1, 0
                for found in _DEFINITION.finditer(cell.source):
                    line, at = line + cell.source.count("\n", at, found.start()), found.start()
                    if cell.is_code or found[3]:
                        self._defined[found[found.lastindex or 0]] = start._replace(line=line)
        self.pointers = {
            each.id: list(dict.fromkeys(self._pointers(each)))
            for each in (result.exercises if result else ())
        }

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

    def answer_to(self, exercise: ExerciseResult) -> Place | None:
        names = self._given.answers.get(exercise.id) or [
            exercise.id,
            *(answer.name for answer in exercise.written),
        ]
        places = [self._tagged.get(exercise.id), *map(self._defined.get, names)]
        return next(filter(None, places), None)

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
