"""Grades jobs one after another in this process, keeping a warm `Grader` an assignment."""

from __future__ import annotations

import errno
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass

from grader.course import Course
from grader.errors import GraderError
from grader.grading import Grader
from grader.report import disclose
from grader.sandbox.disk import LEAST_BYTES
from grader.workers.pages import render_pages
from grader.workers.records import Job, Outcome


@dataclass(frozen=True)
class _Warm:
    grader: Grader
    fingerprint: str


class Runner:
    def __init__(self, course: Course, *, allow_unconfined: bool = False) -> None:
        self._course = course
        self._allow_unconfined = allow_unconfined
        self._warm: dict[tuple[str, tuple[str, ...]], _Warm] = {}
        self._graders = ExitStack()

    def warm(self, assignment: str, exercises: tuple[str, ...]) -> _Warm:
        selection = (assignment, () if assignment else exercises)
        if selection not in self._warm:
            selected = self._course.select(*selection)
            fingerprint = self._course.fingerprint(selected)
            grader = Grader(self._course, selected, allow_unconfined=self._allow_unconfined)
            self._warm[selection] = _Warm(self._graders.enter_context(grader), fingerprint)
        return self._warm[selection]

    def run(self, job: Job) -> Outcome:
        """Raises `GraderError` when no such job can be graded here."""
        try:
            warm = self.warm(job.assignment, job.exercises)
        except Exception:
            _require_room()
            raise
        if job.fingerprint not in ("", warm.fingerprint):
            raise GraderError(
                "A worker has another version of the course or the grader. "
                "If you have just changed one of them, run the command again."
            )
        result = warm.grader.grade_bytes(
            job.file, job.content, job.student, job.lang, aliases=job.aliases, secret=job.secret
        )
        if result.status == "error":
            _require_room()
        pages = render_pages(result, disclose(result, job.disclosure)) if job.disclosure else None
        return Outcome.of(result, pages)

    def close(self) -> None:
        self._graders.close()


def _require_room() -> None:
    """Refuse the job if the disk is full: all would fail, and each would replace a good result."""
    try:
        with tempfile.TemporaryFile() as trial:
            trial.write(bytes(LEAST_BYTES))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise GraderError(
                f"The disk that holds {tempfile.gettempdir()} is full. "
                "Free some space and try again."
            ) from error
