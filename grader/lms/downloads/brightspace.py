"""Brightspace: 30117-52004 - Ada Quill - Mar 4, 2026 505 PM/lab1.ipynb, or " - " for the slash."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person
from grader.classroom.sheets import plain

_PATH = re.compile(
    r"(?P<user>\d+)-\d+ - (?P<name>[^/]*?) ?- "
    r"(?P<time>(?:(?! - )[^/])*\b20\d\d\b(?:(?! - )[^/])*\d(?:(?! - )[^/])*)(?:/| - )(?P<file>.+)"
)
_TIME = re.compile(
    r"(?:(?P<day_first>\d\d?)\w* )?(?P<month>[^\W\d]+)\.?,? "
    r"(?:(?P<day>\d\d?),? )?(?P<year>\d{4})\D+"
    r"(?P<hour>\d\d?)\s?[:_h.]?\s?(?P<minute>\d\d)\s?(?:(?P<half>[ap])\.?m\.?)?",
    re.IGNORECASE,
)
MONTHS = (
    ("jan",),
    ("feb", "fev"),
    ("mar",),
    ("apr", "avr"),
    ("may", "mai"),
    ("jun", "juin"),
    ("jul", "juil"),
    ("aug", "aou"),
    ("sep",),
    ("oct",),
    ("nov",),
    ("dec",),
)


def senders(entries: Sequence[Entry]) -> list[Sender]:
    people, attempts = {}, defaultdict[str, dict[str, HandIn]](dict)
    for entry in entries:
        if found := _PATH.fullmatch(entry.path):
            user, time = found["user"], found["time"]
            people[user] = _person(user, found["name"])
            attempt = attempts[user].setdefault(time, HandIn(submitted_at=_time(time)))
            attempt.files[found["file"]] = entry
    return [
        Sender(user, person, sorted(attempts[user].values(), key=_when))
        for user, person in people.items()
    ]


def _when(attempt: HandIn) -> datetime:
    return attempt.submitted_at or datetime.min


def _person(user: str, name: str) -> Person:
    # Some institutions put their own id before the name.
    if found := re.fullmatch(r"([A-Za-z]*\d{4,}\w*) - (.+)", name):
        return Person(found[2], {"lms": user, "any": found[1]})
    return Person(name, {"lms": user})


def _time(text: str) -> datetime | None:
    found = _TIME.fullmatch(text.strip())
    if not found:
        return None
    hour, half = int(found["hour"]), (found["half"] or "").lower()
    if half:
        hour = hour % 12 + 12 * (half == "p")
    day = int(found["day"] or found["day_first"] or 0)
    with suppress(ValueError):
        month = [plain(found["month"]).startswith(names) for names in MONTHS].index(True) + 1
        return datetime(int(found["year"]), month, day, hour, int(found["minute"]))
    return None
