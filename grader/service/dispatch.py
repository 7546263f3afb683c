"""Moves attempts from the queue to the workers, and results from the workers to the gradebook."""

from __future__ import annotations

import logging
import time
from concurrent.futures import Future

from msgspec.structs import replace

from grader.classroom.moves import list_moves
from grader.service import queue
from grader.service.context import Service
from grader.service.logs import log
from grader.service.queue import Claim
from grader.workers import Job, Outcome, Workers
from grader.workers.retries import MOST_TRIES, give_up, is_last_try

SECONDS_BETWEEN_TRIES = 5.0


class Dispatcher:
    def __init__(self, service: Service, workers: Workers) -> None:
        self._service = service
        self._queue = service.queue
        self._workers = workers
        self._running: dict[Future[Outcome], tuple[Claim, Job]] = {}
        self._renewed = time.monotonic()

    def step(self) -> None:
        """Store the finished jobs and start new ones. If this raises, no row leaves the queue."""
        for future in [each for each in self._running if each.done()]:
            self._collect(future, *self._running.pop(future))
        if time.monotonic() - self._renewed > queue.LEASE_SECONDS / 3:
            self._queue.renew([claim for claim, _job in self._running.values()])
            self._renewed = time.monotonic()
        for claim in self._queue.claim(self._workers.capacity - len(self._running)):
            self._start(claim)

    def give_back(self) -> None:
        self._queue.give_back([claim for claim, _job in self._running.values()])
        self._running.clear()

    def _start(self, claim: Claim) -> None:
        book = self._service.store.book(claim.class_id)
        [job] = book.results.jobs([claim.attempt], "", book.settings.secret(self._service.course))
        job = replace(job, try_number=claim.tries)
        if claim.tries > MOST_TRIES:
            self._give_up(claim, job, "It began and never finished.")
            return
        future = self._workers.submit(job)
        self._running[future] = claim, job
        future.add_done_callback(lambda _future: self._queue.changed.set())

    def _collect(self, future: Future[Outcome], claim: Claim, job: Job) -> None:
        error = "It was cancelled." if future.cancelled() else future.exception()
        if error is None:
            summary = future.result().summary
            # What made the grader fail, such as a lack of memory, may soon be over.
            if summary.status != "error" or is_last_try(job):
                self._store(claim, job, future.result())
                return
            error = " ".join(summary.staff_notes)
        log("grading_failed", logging.ERROR, attempt=claim.attempt, tries=claim.tries, cause=error)
        if is_last_try(job):
            self._give_up(claim, job, error)
        else:
            self._queue.retry(claim, claim.tries * SECONDS_BETWEEN_TRIES)

    def _give_up(self, claim: Claim, job: Job, last_error: object) -> None:
        points = self._service.store.book(claim.class_id).settings.outline.points
        self._store(claim, job, give_up(job, last_error, points))

    def _store(self, claim: Claim, job: Job, outcome: Outcome) -> None:
        store, status = self._service.store, outcome.summary.status
        book = store.book(claim.class_id)
        with book.changing():
            attempt = book.attempts.find(claim.attempt)
            if not self._queue.finish(claim) or attempt is None:
                return
            if status == "error" and attempt.summary and attempt.summary.status == "graded":
                # Otherwise an error of ours would put an earlier attempt's score in its place.
                detail = f"attempt {attempt.rank}: the grader failed, so the old result stands"
                reason = " ".join(outcome.summary.staff_notes)
                book.audit.log("grader", attempt.student, "regrade", detail, reason)
            else:
                book.results.record([(job, outcome)])
                self._service.outbox.refresh(book, attempt.student)
            if claim.is_regrade and not self._queue.is_regrading(book):
                list_moves(book)
        level = logging.ERROR if status == "error" else logging.INFO
        log("graded", level, attempt=claim.attempt, status=status, tries=claim.tries)
