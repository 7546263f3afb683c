"""Finds the work that a student means in their handout's folder, and grades it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from grader.course import Assignment, Course, Exercise
from grader.course.identity import normal_id
from grader.course.material import working_files
from grader.course.starters import wanted_for
from grader.errors import GraderError
from grader.grading import Grader
from grader.handout.selfcheck_backend.history import current_cells
from grader.handout.selfcheck_backend.ordering import in_order
from grader.handout.selfcheck_backend.records import (
    MANIFEST,
    MODULE,
    NOTEBOOK,
    PACKAGE,
    Manifest,
    Request,
)
from grader.handout.selfcheck_backend.unmarked import with_unmarked
from grader.handout.selfcheck_backend.work import Work, gather
from grader.i18n import translator
from grader.notebooks import code_cell, notebook_bytes, text_cell
from grader.result import Result
from grader.submission import COURSE_MODULES, Submission, Unreadable, read_bytes
from grader.submission.archives import read_file
from grader.submission.blanks import blank_of, blanks_of
from grader.submission.cell_answers import PROMPT, cells_of
from grader.submission.limits import Allowance
from grader.submission.notes import listed
from grader.submission.parsing import Parsed
from grader.submission.sections import lay_over
from grader.submission.text_cells import answers_in_text, as_text_cell
from grader.zips import zipped

_ = translator(__file__)


class StudentFolder:
    """The unpacked handout on a student's machine, as one request sees it."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.path = Path(request.folder)
        self.manifest = msgspec.json.decode((self.path / MANIFEST).read_bytes(), type=Manifest)
        self.course = Course(self.path / PACKAGE / "kit")
        self.assignment = self.course.select(self.manifest.name)
        self.asked = wanted_for(*self.assignment.exercises)
        self.wanted = {answer.name: answer for answer in self.asked}

    @cached_property
    def material(self) -> dict[str, Path]:
        return working_files(self.assignment.exercises)

    def chosen(self) -> Assignment:
        """The exercises that the request names, by their ids or by one of their answers."""
        exercises = self.assignment.exercises
        known = {answer.name: each for each in exercises for answer in each.spec.answers}
        known |= {each.id: each for each in exercises}
        for name in self.request.exercises:
            if name not in known:
                raise GraderError(
                    _(
                        "There is no exercise named {name}. Choose among: {names}.",
                        name=name,
                        names=", ".join(each.id for each in exercises),
                    )
                )
        ids = {known[name].id for name in self.request.exercises}
        picked = tuple(each for each in exercises if each.id in ids)
        return replace(self.assignment, exercises=picked or exercises)

    def live_work(self) -> Work | None:
        """The cells that the notebook has run, unless a file was asked for."""
        if self.request.history is None or self.request.file:
            return None
        history, saved = self.request.history, self._saved_notebook()
        if blanks := blanks_of(self.asked):
            blank = blank_of(saved.blank) if saved else blanks[0]
            cells = in_order(history, self.asked, blank, saved)
        else:
            cells = [*map(code_cell, current_cells(history, self.wanted))]
        cells += map(text_cell, self._written_in(saved) if saved else ())
        return self._gather(self.path / NOTEBOOK, notebook_bytes(cells))

    def saved_work(self) -> Work:
        request = self.request
        if request.file:
            return self._open(Path(request.cwd, request.file))
        if request.saved:
            return self._gather(self.path / NOTEBOOK, json.dumps(request.saved).encode())
        if request.history is not None:
            return self._open(self._running_notebook())
        works = [self._open(p) for n in (MODULE, NOTEBOOK) if (p := self.path / n).is_file()]
        begun = [work for work in works if self._is_begun(work)]
        if len(begun) > 1 and request.action == "hand-in":
            raise GraderError(
                _(
                    "Both {first} and {second} hold answers. Say which to hand in: "
                    "python -m selfcheck hand-in --file {first}",
                    first=MODULE,
                    second=NOTEBOOK,
                )
            )
        named = [work for work in works if self.declared_student(work)]
        last_resort = MODULE if MODULE in self.manifest.starters else NOTEBOOK
        return next(iter(begun + named + works), None) or self._open(self.path / last_resort)

    def declared_student(self, work: Work) -> str:
        submission = self._read(work)
        return submission.declared_student if submission else ""

    def handout_of(self, work: Work) -> str | None:
        """The stamp that the work will be handed in with, or None if that cannot be told."""
        submission = self._read(work)
        if submission and not submission.handout and self.request.history is not None:
            # The cell that holds the stamp may not have been run.
            try:
                submission = self._read(self.saved_work())
            except (GraderError, Unreadable):
                return None
        # A file with no id either has shown no questions yet.
        if submission and (submission.handout or submission.declared_student):
            return submission.handout
        return None

    def grade(self, work: Work, assignment: Assignment, seeks_slips: bool = True) -> Result:
        submission, expected = self._read(work), self.manifest.student
        declared = submission.declared_student if submission else ""
        grader = Grader(self.course, assignment, self_check=True, seeks_slips=seeks_slips)
        with grader:
            result = grader.grade_bytes(
                *_as_handed_in(work), declared or expected, self.manifest.lang
            )
        result.file = work.name
        result.exercises = [
            with_unmarked(
                judged, exercise, grader.looked_at[judged.id], _absent(submission, exercise)
            )
            for judged, exercise in zip(result.exercises, assignment.exercises)
        ]
        if declared and expected and normal_id(declared) != normal_id(expected):
            result.notes.insert(
                0,
                _(
                    "STUDENT_ID is {declared}, but this handout was made for {expected}. Unless "
                    "you correct it, your instructor will be told of the difference.",
                    declared=declared,
                    expected=expected,
                ),
            )
        if work.too_large:
            result.notes.insert(
                0, _("These files are too large to hand in: {files}.", files=listed(work.too_large))
            )
        return result

    def _saved_notebook(self) -> Parsed | None:
        """The notebook as last saved, if it has anything to add to what the kernel has run."""
        if not any(answer.is_prose or answer.blank for answer in self.asked):
            return None
        try:
            saved = self.saved_work().parsed
        except (GraderError, Unreadable, OSError):
            return None
        for parsed in saved[:1]:
            lay_over(parsed, blanks_of(self.asked), self.wanted)
        return saved[0] if saved else None

    def _written_in(self, saved: Parsed) -> Iterator[str]:
        """A kernel never sees text cells, so the answers in them come from the saved notebook."""
        for name, text in answers_in_text(saved, self.wanted).items():
            yield as_text_cell(name, text)
        for answer in (each for each in self.asked if each.cell):
            if cells := cells_of(saved, answer):
                yield "\n\n".join([PROMPT.format(answer.name), *(cell.source for cell in cells)])

    def _running_notebook(self) -> Path:
        """Finds the open notebook's file. Jupyter's name for it may be stale, or relative."""
        opened = Path(self.request.opened or NOTEBOOK)
        candidates = [opened] if opened.is_absolute() else []
        candidates += [self.path / opened.name, self.path / NOTEBOOK]
        others = list(self.path.glob("[!.]*.ipynb"))
        candidates += others if len(others) == 1 else []
        for path in candidates:
            if path.suffix == ".ipynb" and path.is_file():
                return path
        raise GraderError(
            _(
                "The saved notebook was not found in {folder}. Save or upload it there, and give "
                'its name: hand_in("my notebook.ipynb"). You can also hand in the notebook itself.',
                folder=self.path,
            )
        )

    def _open(self, path: Path) -> Work:
        if not path.is_file():
            raise GraderError(
                _(
                    "There is no file {path}. Give the name of the file with your answers.",
                    path=path,
                )
            )
        return self._gather(path.absolute(), read_file(path, Allowance(path.name)))

    def _gather(self, path: Path, content: bytes) -> Work:
        given = {PACKAGE, *(each.name for each in self.course.libraries)}
        return gather(path, content, self.wanted, given, self.material)

    def _read(self, work: Work) -> Submission | None:
        try:
            return read_bytes(*_as_handed_in(work), self.asked, COURSE_MODULES, self.material)
        except Unreadable:
            return None

    def _is_begun(self, work: Work) -> bool:
        """Whether the student has written in this file. One that cannot be read counts too."""
        submission = self._read(work)
        if submission is None or any(parsed.broken for parsed in work.parsed):
            return True
        exercises = self.assignment.exercises
        return any(a.name not in _absent(submission, e) for e in exercises for a in e.spec.answers)


def _absent(submission: Submission | None, exercise: Exercise) -> dict[str, str]:
    if submission and exercise.id in submission.parts:
        return submission.parts[exercise.id].submission.absent
    return submission.absent if submission else {}


def _as_handed_in(work: Work) -> tuple[str, bytes]:
    if len(work.files) == 1:
        return work.name, work.files[work.name]
    return "homework.zip", zipped(work.files)
