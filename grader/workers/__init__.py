"""Grade many submissions at once, behind one small interface."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from grader.workers.records import Job, Outcome, Pages
from grader.workers.retries import WorkerLost, give_up, is_last_try

if TYPE_CHECKING:
    from concurrent.futures import Future

    from grader.course import Assignment, Course

__all__ = ["Job", "Outcome", "Pages", "Workers", "grade_all", "open_workers"]

# On Windows, Ctrl-C does not interrupt a wait.
SECONDS_TO_HEAR_CTRL_C = 0.2


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many unfinished jobs keep every worker busy. Callers submit no more than this."""

    def submit(self, job: Job) -> Future[Outcome]:
        """Queue a job, from any thread. It is tried once.

        The future raises `WorkerLost` if that try gave no result. It raises `GraderError` only
        when no job of this kind can be graded: the workers have another version of the course,
        cannot isolate it, or cannot be reached.
        """

    def close(self) -> None:
        """Stop at once. Unfinished jobs are cancelled."""


def open_workers(
    course: Course,
    jobs: int,
    *,
    allow_unconfined: bool = False,
    warm: Assignment | None = None,
    broker: str | None = None,
    patient: bool = False,
) -> Workers:
    """Processes on this machine or, with a `broker`, the machines that run `grader worker`.

    If `patient`, jobs wait through any absence of the broker or of its workers.
    """
    if broker:
        from grader.workers.remote import require_extra

        require_extra()
        from grader.workers.remote.sender import RemoteWorkers

        return RemoteWorkers(course, broker, patient=patient)
    from grader.workers.pool import LocalPool

    return LocalPool(course, jobs, allow_unconfined=allow_unconfined, warm=warm)


def grade_all(
    workers: Workers, jobs: Iterable[Job], max_score: float
) -> Iterator[tuple[Job, Outcome]]:
    """Yield each job as it finishes. `jobs` is read lazily, so memory stays flat.

    A job that loses its worker on every try ends as an error, with no score out of `max_score`.
    """
    running: dict[Future[Outcome], Job] = {}
    finished: SimpleQueue[Future[Outcome]] = SimpleQueue()

    def start(job: Job) -> None:
        future = workers.submit(job)
        running[future] = job
        future.add_done_callback(finished.put)

    def next_finished() -> tuple[Job, Outcome]:
        while True:
            try:
                future = finished.get(timeout=SECONDS_TO_HEAR_CTRL_C)
            except Empty:
                continue
            job = running.pop(future)
            try:
                return job, future.result()
            except WorkerLost as error:
                if is_last_try(job):
                    return job, give_up(job, error, max_score)
                start(replace(job, try_number=job.try_number + 1))

    for job in jobs:
        start(job)
        if len(running) >= workers.capacity:
            yield next_finished()
    while running:
        yield next_finished()
