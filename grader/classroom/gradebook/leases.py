"""Which answer each marker has open. A lease only steers colleagues elsewhere: it locks nothing."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from grader.classroom.gradebook.book import ClassBook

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
    with book.changing():
        kept = book.settings.recall(_SETTING, dict[str, Lease]) or {}
        current = {marker: lease for marker, lease in kept.items() if lease.until > time.time()}
        yield current
        if current != kept:
            book.settings.remember(_SETTING, current)
