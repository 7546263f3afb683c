"""Which answer each marker has open. A lease only steers colleagues elsewhere: it locks nothing."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook.book import ClassBook
from grader.classroom.gradebook.tables import classes

LEASE_SECONDS = 300
_SETTING = "marking leases"


class Lease(msgspec.Struct, frozen=True):
    by: str
    question: str
    student: str
    until: float = msgspec.field(default_factory=lambda: time.time() + LEASE_SECONDS)


@contextmanager
def leases(book: ClassBook) -> Iterator[dict[str, Lease]]:
    """Those that have not lapsed, by marker. Changes are kept, and other markers wait meanwhile."""
    this = sa.select(classes.c.id).filter_by(id=book.id).with_for_update(key_share=True)
    with book.database.transaction() as connection:
        connection.execute(this)
        kept = book.settings.recall(_SETTING, dict[str, Lease]) or {}
        current = {marker: lease for marker, lease in kept.items() if lease.until > time.time()}
        yield current
        if current != kept:
            book.settings.remember(_SETTING, current)
