"""Finds the work that a student means in their handout's folder, and grades it."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from grader.course import Assignment, Course
from grader.course.identity import normal_id
from grader.course.material import working_files
from grader.course.starters import wanted
from grader.errors import GraderError
from grader.grading import Grader
from grader.handout.selfcheck_backend.history import current_cells
from grader.handout.selfcheck_backend.records import (
    MANIFEST,
    MODULE,
    NOTEBOOK,
    PACKAGE,
    Manifest,
    Request,
)
from grader.handout.selfcheck_backend.unmarked import with_unmarked
from grader.handout.selfcheck_backend.work import Work, gather, notebook_of
from grader.i18n import translator
from grader.result import Result
from grader.submission import COURSE_MODULES, Submission, Unreadable, read_bytes
from grader.submission.archives import read_file
from grader.submission.limits import Allowance
from grader.submission.notes import listed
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
        self.assignment = self.course.select()
        answers = [answer for each in self.assignment.exercises for answer in each.spec.answers]
        self.wanted = {answer.name: wanted(answer) for answer in answers}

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
        cells = current_cells(self.request.history, self.wanted)
        return self._gather(self.path / NOTEBOOK, notebook_of(cells, self._saved_texts()))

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
        blank = submission.absent if submission else {}
        result.exercises = [
            with_unmarked(judged, exercise, grader.suite.looked_at, blank)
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

    def _saved_texts(self) -> list[str]:
        """A kernel never sees text cells, so the answers in them come from the saved notebook."""
        if not any(answer.is_prose for answer in self.wanted.values()):
            return []
        try:
            saved = self.saved_work().parsed
        except (GraderError, Unreadable, OSError):
            return []
        texts = answers_in_text(saved[0], self.wanted) if saved else {}
        return [as_text_cell(name, text) for name, text in texts.items()]

    def _running_notebook(self) -> Path:
        """Finds the open notebook's file. Jupyter's name for it may be stale, or relative."""
        opened = Path(self.request.opened or NOTEBOOK)
        candidates = [opened] if opened.is_absolute() else []
        candidates += [self.path / opened.name, self.path / NOTEBOOK]
        others = list(self.path.glob("*.ipynb"))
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
            wanted = list(self.wanted.values())
            return read_bytes(*_as_handed_in(work), wanted, COURSE_MODULES, self.material)
        except Unreadable:
            return None

    def _is_begun(self, work: Work) -> bool:
        """Whether the student has written in this file. One that cannot be read counts too."""
        submission = self._read(work)
        if submission is None or any(parsed.broken for parsed in work.parsed):
            return True
        return len(submission.absent) < len(self.wanted)


def _as_handed_in(work: Work) -> tuple[str, bytes]:
    if len(work.files) == 1:
        return work.name, work.files[work.name]
    return "homework.zip", zipped(work.files)
