"""Which unfinished jobs are lost, and what becomes of them. No clock, thread or network."""

from __future__ import annotations

import secrets
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass, field

from grader.workers.records import Job, Outcome

MOST_DEATHS = 3
# A reply can also be lost on its way back, which is no fault of the job's.
MOST_STARTS = 10


@dataclass
class Ticket:
    """`seen` is when it was last in the queue or with a worker, and None until it is sent."""

    job: Job
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    future: Future[Outcome] = field(default_factory=Future)
    seen: float | None = None
    worker: str = ""
    starts: int = 0
    killed: list[str] = field(default_factory=list)

    @property
    def is_on_last_try(self) -> bool:
        return len(self.killed) == MOST_DEATHS - 1

    @property
    def why_abandoned(self) -> str:
        """Empty while it has a try left."""
        if len(self.killed) >= MOST_DEATHS:
            return f"{MOST_DEATHS} workers died on this submission: {', '.join(self.killed)}."
        if self.starts >= MOST_STARTS:
            return f"Grading began {MOST_STARTS} times, and no result came through the broker."
        return ""


class Leases:
    """A ticket is lost once it has not been seen for `seconds`."""

    def __init__(self, seconds: float) -> None:
        self.tickets: dict[str, Ticket] = {}
        self._seconds = seconds
        self._held_back: list[Ticket] = []
        self._on_last_try = ""

    def started(self, ticket_id: str, worker: str, now: float) -> None:
        if ticket := self.tickets.get(ticket_id):
            ticket.seen, ticket.worker = now, worker
            ticket.starts += 1

    def renew(self, ticket_ids: Collection[str], now: float) -> None:
        for ticket in self.tickets.values():
            if ticket.seen is not None and ticket.id in ticket_ids:
                ticket.seen = now

    def expire(self, living: Collection[str], now: float) -> tuple[list[Ticket], list[Ticket]]:
        """The tickets to send again, and those to abandon. `living` names the workers."""
        again, abandoned = [], []
        for ticket in list(self.tickets.values()):
            if ticket.seen is None or now - ticket.seen <= self._seconds:
                continue
            has_killed = bool(ticket.worker) and ticket.worker not in living
            if has_killed:
                ticket.killed.append(ticket.worker)
            ticket.seen, ticket.worker = None, ""
            if ticket.why_abandoned:
                abandoned.append(self.tickets.pop(ticket.id))
            elif has_killed and ticket.is_on_last_try:
                self._held_back.append(ticket)
            else:
                again.append(ticket)
        return again + self._next_last_try(), abandoned

    def _next_last_try(self) -> list[Ticket]:
        """They go one at a time, so that a deadly job does not condemn its neighbours."""
        while self._held_back and self._on_last_try not in self.tickets:
            ticket = self._held_back.pop(0)
            if ticket.id in self.tickets:
                self._on_last_try = ticket.id
                return [ticket]
        return []
