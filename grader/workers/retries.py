"""How often a job is tried.

Workers try a job once. Only their caller sends it again: `grade_all` for a batch, and for the
service its dispatcher, which stores the count so that it survives a restart.
"""

from __future__ import annotations

from grader.scoreless import scoreless_result
from grader.workers.records import Job, Outcome

MOST_TRIES = 5


class WorkerLost(Exception):
    """A try gave no result, because the process or the machine that had it died or fell silent."""


def is_last_try(job: Job) -> bool:
    return job.try_number >= MOST_TRIES


def give_up(job: Job, last_error: object, max_score: float) -> Outcome:
    """The outcome of a job that has used all its tries: the status `error`, and no score."""
    return Outcome.of(
        scoreless_result(
            job.lang,
            max_score,
            staff_notes=[f"{MOST_TRIES} tries failed. The last: {last_error}"],
            assignment=job.assignment,
            file=job.file,
            student=job.student,
        )
    )
