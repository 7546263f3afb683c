"""The side of `batch` and `serve`: sends jobs to the workers, and notices those that are lost."""

from __future__ import annotations

import logging
import secrets
import threading
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from grader import __version__
from grader.course import Course
from grader.errors import GraderError
from grader.workers.records import Job, Outcome
from grader.workers.remote.broker import OUTAGES, Broker, Heartbeat, Note
from grader.workers.remote.edition import Edition
from grader.workers.remote.leases import Leases, Ticket
from grader.workers.retries import WorkerLost

# A worker is dead after this much silence, and its jobs are lost after as long again.
SECONDS_OF_SILENCE = 10.0
SECONDS_OF_PATIENCE = 60.0
SECONDS_BETWEEN_ROUNDS = 0.5
SECONDS_TO_STOP = 2
JOBS_A_SLOT = 4

_logger = logging.getLogger(__name__)


class RemoteWorkers:
    """Grades through a broker. With no broker or worker, jobs fail after a minute.

    If `patient`, they wait for ever.
    """

    def __init__(self, course: Course, url: str, *, patient: bool = False) -> None:
        self.capacity = JOBS_A_SLOT
        self._patient = patient
        self._edition = Edition.of(course)
        self._broker = Broker(url)
        self._name = secrets.token_hex(8)
        self._leases = Leases(SECONDS_OF_SILENCE)
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._outgoing: SimpleQueue[Ticket | None] = SimpleQueue()
        self._post_trouble = self._call_trouble = self._trouble = ""
        self._untroubled_at = time.monotonic()
        self._threads = [
            threading.Thread(target=loop, daemon=True) for loop in (self._send, self._watch)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job) -> Future[Outcome]:
        # The worker compares this with the files it loads, which may have changed since its start.
        fingerprint = job.fingerprint or self._edition.fingerprints.get(job.assignment, "")
        ticket = Ticket(replace(job, fingerprint=fingerprint))
        with self._lock:
            if self._closed.is_set():
                ticket.future.cancel()
            else:
                for each in self._leases.add(ticket):
                    self._outgoing.put(each)
        return ticket.future

    def close(self) -> None:
        self._closed.set()
        for ticket in self._take_all():
            ticket.future.cancel()
            ticket.future.set_running_or_notify_cancel()
        self._outgoing.put(None)
        for thread in self._threads:
            thread.join(SECONDS_TO_STOP)
        with suppress(*OUTAGES):
            self._broker.withdraw(self._name)
        self._broker.close()

    def _send(self) -> None:
        while not self._closed.is_set():
            with suppress(Empty):
                ticket = self._outgoing.get(timeout=SECONDS_BETWEEN_ROUNDS)
                if ticket and ticket.id in self._leases.tickets:
                    self._post(ticket)
            try:
                if self._leases.tickets:
                    self._broker.call_workers(self._edition.id)
                self._call_trouble = ""
            except OUTAGES as error:
                self._call_trouble = self._broker.explain(error)
            except Exception as error:
                self._fail_all(error)

    def _post(self, ticket: Ticket) -> None:
        try:
            self._broker.post(self._edition.id, self._name, ticket.id, ticket.job)
            self._post_trouble = ""
        except OUTAGES as error:
            # It will not be seen in the line, so it goes again when its lease runs out.
            self._post_trouble = self._broker.explain(error)
        except Exception as error:
            _settle(self._take(ticket.id), error)
        with self._lock:
            ticket.seen = time.monotonic()

    def _watch(self) -> None:
        while not self._closed.is_set():
            try:
                self._report(self._check_leases() or self._post_trouble or self._call_trouble)
                due = time.monotonic() + SECONDS_BETWEEN_ROUNDS
                while time.monotonic() < due and not self._closed.is_set():
                    if note := self._broker.next_note(self._name, SECONDS_BETWEEN_ROUNDS / 4):
                        self._receive(note)
            except OUTAGES as error:
                self._report(self._broker.explain(error))
                self._closed.wait(SECONDS_BETWEEN_ROUNDS)
                # Nobody could be heard meanwhile, so the silence counts against no job.
                with self._lock:
                    self._leases.renew(self._leases.tickets, time.monotonic())
            except Exception as error:
                self._fail_all(error)
                self._closed.wait(SECONDS_BETWEEN_ROUNDS)

    def _receive(self, note: Note) -> None:
        if note.reply is None:
            with self._lock:
                self._leases.started(note.ticket, note.worker, time.monotonic())
        elif note.reply.crash:
            _settle(self._take(note.ticket), WorkerLost(f"On {note.worker}: {note.reply.crash}"))
        else:
            refusal = GraderError(
                f"The worker {note.worker} refused, and may need a restart. {note.reply.refusal}"
            )
            _settle(self._take(note.ticket), note.reply.outcome or refusal)

    def _check_leases(self) -> str:
        """Returns why nothing can be graded, if so."""
        waiting = self._broker.waiting(self._edition.id, self._name)
        everyone = self._broker.workers(SECONDS_OF_SILENCE)
        ours = [each for each in everyone if each.edition == self._edition.id]
        self.capacity = JOBS_A_SLOT * max(1, sum(each.slots for each in ours))
        with self._lock:
            now = time.monotonic()
            self._leases.renew(waiting.union(*(each.tickets for each in ours)), now)
            to_send, lost = self._leases.expire(now)
        for ticket in to_send:
            self._outgoing.put(ticket)
        for ticket in lost:
            _settle(ticket, WorkerLost(f"The worker {ticket.worker} died, or was cut off."))
        return "" if ours else self._why_no_worker(everyone)

    def _why_no_worker(self, others: list[Heartbeat]) -> str:
        if not others:
            return f"No worker is on {self._broker.name}. Start one: grader worker --broker URL."
        other = min(others, key=lambda each: each.worker)
        return (
            f"The workers on {self._broker.name} have another version of the course "
            f"or the grader: {other.worker} has edition {other.edition} (grader {other.version}), "
            f"and this is {self._edition.id} (grader {__version__}). "
            "Give them the same files, and restart them."
        )

    def _report(self, trouble: str) -> None:
        now = time.monotonic()
        if not trouble or not self._leases.tickets:
            self._untroubled_at, self._trouble = now, ""
        elif not self._patient and now - self._untroubled_at > SECONDS_OF_PATIENCE:
            self._fail_all(GraderError(trouble))
        elif trouble != self._trouble:
            self._trouble = trouble
            _logger.warning("%s Waiting.", trouble)

    def _fail_all(self, error: Exception) -> None:
        for ticket in self._take_all():
            _settle(ticket, error)

    def _take(self, ticket_id: str) -> Ticket | None:
        """A job that was sent twice may be answered twice. Only the first answer finds it."""
        with self._lock:
            return self._leases.tickets.pop(ticket_id, None)

    def _take_all(self) -> list[Ticket]:
        with self._lock:
            tickets = list(self._leases.tickets.values())
            self._leases.tickets.clear()
        return tickets


def _settle(ticket: Ticket | None, answer: Outcome | Exception) -> None:
    if ticket is None:
        return
    # The caller may have cancelled it.
    with suppress(InvalidStateError):
        if isinstance(answer, Exception):
            ticket.future.set_exception(answer)
        else:
            ticket.future.set_result(answer)
