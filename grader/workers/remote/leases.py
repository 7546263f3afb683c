"""Keep track of unfinished jobs, and tell which are lost. It uses no clock, thread or network."""

from __future__ import annotations

import secrets
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass, field

from grader.workers.records import Job, Outcome
from grader.workers.retries import is_last_try


@dataclass
class Ticket:
    """One try of a job. `worker` is empty until one has begun it.

    `seen` is when it was last in the queue or with a worker, and None until it is sent.
    """

    job: Job
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    future: Future[Outcome] = field(default_factory=Future)
    seen: float | None = None
    worker: str = ""


class Leases:
    """A ticket's lease runs out once it has not been seen for `seconds`."""

    def __init__(self, seconds: float) -> None:
        self.tickets: dict[str, Ticket] = {}
        self._seconds = seconds
        self._held_back: list[Ticket] = []
        self._on_last_try = ""

    def add(self, ticket: Ticket) -> list[Ticket]:
        """Returns the tickets to send now."""
        self.tickets[ticket.id] = ticket
        if not is_last_try(ticket.job):
            return [ticket]
        self._held_back.append(ticket)
        return self._next_last_try()

    def started(self, ticket_id: str, worker: str, now: float) -> None:
        if ticket := self.tickets.get(ticket_id):
            ticket.seen, ticket.worker = now, worker

    def renew(self, ticket_ids: Collection[str], now: float) -> None:
        for ticket in self.tickets.values():
            if ticket.seen is not None and ticket.id in ticket_ids:
                ticket.seen = now

    def expire(self, now: float) -> tuple[list[Ticket], list[Ticket]]:
        """Returns the tickets to send now, and those that were lost with their worker.

        A ticket that the broker forgot before any worker began it was not tried, so it goes again.
        """
        to_send, lost = [], []
        for ticket in list(self.tickets.values()):
            if ticket.seen is None or now - ticket.seen <= self._seconds:
                continue
            if ticket.worker:
                lost.append(self.tickets.pop(ticket.id))
            else:
                ticket.seen = None
                to_send.append(ticket)
        return to_send + self._next_last_try(), lost

    def _next_last_try(self) -> list[Ticket]:
        """Last tries go one at a time, so that a job that kills its worker ends no other's."""
        while self._held_back and self._on_last_try not in self.tickets:
            ticket = self._held_back.pop(0)
            if ticket.id in self.tickets:
                self._on_last_try = ticket.id
                return [ticket]
        return []
