"""Stored attempts that wait for a result. A row leaves in the commit that stores its result."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import sqlalchemy as sa

from grader.classroom.gradebook import ClassBook
from grader.i18n import translator
from grader.service.limits import NotAccepted
from grader.service.store import Store
from grader.service.tables import queue

_ = translator(__file__)
LEASE_SECONDS = 30.0
RETRY_AFTER_SECONDS = 30
_UNCLAIMED = {"tries": 0, "holder": "", "lease": "", "leased_until": 0}


@dataclass(frozen=True)
class Claim:
    attempt: int
    class_id: int
    lease: str
    tries: int
    is_regrade: bool


class Queue:
    """Uploads go first, oldest first. Regrades follow, and do not count towards the limit."""

    def __init__(self, store: Store, limit: int, holder: str) -> None:
        self._store = store
        self._limit = limit
        self._holder = holder
        self.changed = threading.Event()

    def require_room(self) -> None:
        if self._store.count(queue, ~queue.c.is_regrade) >= self._limit:
            text = _(
                "Too many uploads are waiting, so yours was not stored and used no attempt. "
                "Try again in {seconds} seconds.",
                seconds=RETRY_AFTER_SECONDS,
            )
            raise NotAccepted(text, 503, RETRY_AFTER_SECONDS)

    def add(self, book: ClassBook, attempts: Iterable[int], *, is_regrade: bool = False) -> None:
        """An attempt that is already waiting keeps its place."""
        rows = [
            {"attempt": each, "class_id": book.id, "is_regrade": is_regrade, **_UNCLAIMED}
            for each in attempts
        ]
        self._store.upsert(queue, rows, ["attempt"], keep=True)

    def length(self, book: ClassBook | None = None) -> int:
        return self._store.count(queue, *([queue.c.class_id == book.id] if book else []))

    def is_regrading(self, book: ClassBook) -> bool:
        waiting = sa.select(queue.c.attempt).where(queue.c.is_regrade, queue.c.class_id == book.id)
        return self._store.first(waiting.limit(1)) is not None

    def ahead_of(self, attempt: int) -> int | None:
        """How many uploads come before this one. None once a worker has it, or it is done."""
        with self._store.reading():
            row = self._store.first(sa.select(queue).filter_by(attempt=attempt))
            if row is None or (row.lease and row.leased_until > time.time()):
                return None
            return self._store.count(queue, ~queue.c.is_regrade, queue.c.attempt < attempt)

    def claim(self, most: int) -> list[Claim]:
        now, lease = time.time(), secrets.token_hex(8)
        free = sa.select(queue).where(queue.c.leased_until <= now)
        free = free.order_by(queue.c.is_regrade, queue.c.attempt).limit(most)
        if most < 1 or not self._store.first(free):
            return []
        with self._store.transaction():
            rows = self._store.all(free.with_for_update(skip_locked=True))
            taken = queue.update().where(queue.c.attempt.in_([row.attempt for row in rows]))
            held = {"holder": self._holder, "lease": lease, "leased_until": now + LEASE_SECONDS}
            self._store.run(taken.values(tries=queue.c.tries + 1, **held))
        return [
            Claim(row.attempt, row.class_id, lease, row.tries + 1, row.is_regrade) for row in rows
        ]

    def renew(self, claims: Collection[Claim]) -> None:
        self._set(claims, leased_until=time.time() + LEASE_SECONDS)

    def retry(self, claim: Claim, seconds: float) -> None:
        self._set([claim], lease="", leased_until=time.time() + seconds)

    def give_back(self, claims: Collection[Claim]) -> None:
        """Return the claims when the service stops in good order. It costs them no try."""
        self._set(claims, lease="", leased_until=0, tries=queue.c.tries - 1)

    def recover(self) -> None:
        """At start-up, free the rows that this server held when it died."""
        own = queue.update().filter_by(holder=self._holder)
        self._store.run(own.values(lease="", leased_until=0))

    def finish(self, claim: Claim) -> bool:
        """Remove the row. Returns False if another holds it now, whose result is to be kept."""
        return bool(self._store.run(queue.delete().where(_held([claim]))))

    def _set(self, claims: Collection[Claim], **values: object) -> None:
        if claims:
            self._store.run(queue.update().where(_held(claims)).values(values))


def _held(claims: Collection[Claim]) -> sa.ColumnElement[bool]:
    pairs = [(claim.attempt, claim.lease) for claim in claims]
    return sa.tuple_(queue.c.attempt, queue.c.lease).in_(pairs)
