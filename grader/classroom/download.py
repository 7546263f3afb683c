"""A class's submissions as they come in, whichever LMS laid them out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.people import Person


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """A file in a zip or a folder. `path` uses slashes, and is never used to write.

    `stamped` is a zip entry's own time, which has no zone.
    """

    path: str
    size: int
    read: Callable[[], bytes]
    stamped: datetime | None = None


@dataclass(slots=True)
class HandIn:
    """One attempt: its files, by the names that the student gave them.

    `saved_at` is when the LMS got its last file, where the time of handing in is not given.
    """

    files: dict[str, Entry] = field(default_factory=dict)
    submitted_at: datetime | None = None
    late: bool = False
    saved_at: datetime | None = None
    lang: str = ""


@dataclass(slots=True)
class Sender:
    """A student or group. A `doubtful` one is only a stray file, unless the roster knows it."""

    key: str
    person: Person
    attempts: list[HandIn] = field(default_factory=list)
    doubtful: bool = False


@dataclass
class Download:
    """Attempts come oldest first. `strays` are the paths that belong to nobody."""

    source: str
    senders: list[Sender]
    strays: list[str]
