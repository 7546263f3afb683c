"""Grades jobs one after another in this process, keeping a warm `Grader` an assignment."""

from __future__ import annotations

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from grader.course import Course
from grader.errors import GraderError
from grader.grading import Grader
from grader.report import disclose
from grader.workers.pages import render_pages
from grader.workers.records import Job, Outcome

LONGEST_NAME = 200


@dataclass(frozen=True)
class _Warm:
    grader: Grader
    fingerprint: str


class Runner:
    def __init__(self, course: Course, scratch: Path, *, allow_unconfined: bool = False) -> None:
        self._course = course
        self._scratch = scratch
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
        warm = self.warm(job.assignment, job.exercises)
        if job.fingerprint not in ("", warm.fingerprint):
            raise GraderError(
                "A worker has another version of the course or the grader. "
                "If you have just changed one of them, run the command again."
            )
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            path = Path(folder) / _file_name(job.file)
            path.write_bytes(job.content)
            result = warm.grader.grade(
                path, job.student, job.lang, aliases=job.aliases, secret=job.secret
            )
        pages = render_pages(result, disclose(result, job.disclosure)) if job.disclosure else None
        return Outcome.of(result, pages)

    def close(self) -> None:
        self._graders.close()


def _file_name(given: str) -> str:
    """A name that stays in its folder and fits any file system. It keeps its ending."""
    name = PurePosixPath(given.replace("\\", "/").replace("\0", "")).name
    name = name.encode(errors="replace")[-LONGEST_NAME:].decode(errors="ignore")
    return name if name.strip(". ") else "submission"
