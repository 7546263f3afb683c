"""Grade whatever in a run has no current result. Stopped at any moment, it can start again."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from grader.classroom.download import Download
from grader.classroom.gradebook import ClassBook, Outline
from grader.classroom.hand_in_times import HandInTime, take_times
from grader.classroom.intake import take_in
from grader.classroom.moves import list_moves, note_grades
from grader.classroom.packing import refusal_in, refusal_outcome
from grader.classroom.people import Person
from grader.classroom.reading.given import GIVEN, Given
from grader.classroom.reports import Reports, seal
from grader.classroom.run import CLASS, Run, Settings
from grader.classroom.shared_ids import shared_ids
from grader.course import Assignment, Course
from grader.course.starters import wanted
from grader.errors import GraderError
from grader.i18n import language
from grader.result import Disclosure
from grader.workers import Job, Outcome, Workers, grade_all

# A commit waits for the disk, so results go in together. A kill loses at most this much work.
SECONDS_BETWEEN_COMMITS = 0.5

Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]


@dataclass(frozen=True)
class Task:
    """What `grader batch` was asked. Without a `download`, the stored attempts are graded."""

    course: Course
    assignment: Assignment
    download: Download | None = None
    roster: list[Person] | None = None
    lang: str = "en"
    disclosure: Disclosure | None = None
    everything: bool = False
    times: Sequence[HandInTime] = ()


def grade_class(run: Run, task: Task, workers: Workers, progress: Progress | None = None) -> int:
    """Returns how many attempts it graded. `progress` is given that number beforehand."""
    book = _begin(run, task)
    fingerprint = task.course.fingerprint(task.assignment)
    secret = book.settings.secret(task.course)
    stale = book.results.stale(fingerprint, secret)
    with progress(len(stale)) if progress else nullcontext(lambda: None) as advance:
        finished: list[tuple[Job, Outcome]] = []
        due = 0.0
        for each in _outcomes(
            run, stale, partial(book.results.jobs, fingerprint=fingerprint, secret=secret), workers
        ):
            finished.append(each)
            advance()
            if time.monotonic() >= due:
                book.results.record(finished)
                finished, due = [], time.monotonic() + SECONDS_BETWEEN_COMMITS
        book.results.record(finished)
    _finish(run, book)
    return len(stale)


def _begin(run: Run, task: Task) -> ClassBook:
    with language(task.lang):
        outline = Outline.of(task.assignment, task.lang, task.disclosure)
    _require_same_assignment(run, outline)
    course = "" if task.course.is_bundled else str(task.course.root)
    with run.gradebook.transaction():
        if run.settings.finished:
            # Kept until the run ends, so that a resumed one still knows what has moved.
            note_grades(run.book, run.book.grades())
        book = run.gradebook.open_class(CLASS, outline)
        book.settings.remember("run", Settings(course, task.disclosure))
        book.settings.remember(GIVEN, Given.of(task.assignment, task.course.settings.languages))
        if task.download:
            answers = [each for part in task.assignment.exercises for each in part.spec.answers]
            take_in(book, task.download, task.roster, [*map(wanted, answers)])
            take_times(book, task.times, by="Moodle", mode="changed")
        if task.everything:
            book.results.expire()
    return book


def _require_same_assignment(run: Run, new: Outline) -> None:
    old = run.outline
    if old is None or (old.assignment and old.assignment == new.assignment):
        return
    old_ids, new_ids = ({part.id for part in each.exercises} for each in (old, new))
    if not (old_ids <= new_ids or (new_ids <= old_ids and not old.assignment)):
        held = old.assignment or ", ".join(sorted(old_ids))
        raise GraderError(
            f"{run.folder} holds the grades of {held}. Give each assignment its own --out."
        )


def _outcomes(
    run: Run, stale: Sequence[int], jobs_of: Callable[[list[int]], Iterator[Job]], workers: Workers
) -> Iterator[tuple[Job, Outcome]]:
    """Grade the stale attempts. Where a student has only one, the worker renders its report."""
    if not stale:
        return
    book = run.book
    outline, reports = book.settings.outline, Reports(run.folder, book)
    only: dict[int, str] = {}
    refused: dict[int, str] = {}
    for grade in book.grades():
        if len(grade.attempts) == 1:
            only[grade.attempts[0].id] = grade.student.key
        refused |= {each.id: reason for each in grade.attempts if (reason := refusal_in(each))}
    for job in jobs_of([each for each in stale if each in refused]):
        yield job, refusal_outcome(refused[job.attempt], job, outline)
    jobs = (
        replace(job, disclosure=outline.disclosure) if job.attempt in only else job
        for job in jobs_of([each for each in stale if each not in refused])
    )
    for job, outcome in grade_all(workers, jobs, outline.points):
        if outcome.pages:
            sealed = seal(job.attempt, job.stamp, outcome.summary.status, outline.disclosure)
            with suppress(PermissionError):  # `write_files` tries again, and names the file.
                reports.write(only[job.attempt], sealed, outcome.pages)
        yield job, replace(outcome, pages=None)


def _finish(run: Run, book: ClassBook) -> None:
    with run.gradebook.transaction():
        book.settings.remember("shared ids", sorted(shared_ids(book)))
        list_moves(book)
        book.settings.remember("run", replace(run.settings, finished=True))
