"""The grader's own zip of submissions, whose manifest says whose each file is."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import msgspec

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person
from grader.errors import GraderError
from grader.i18n import LANGUAGES

MANIFEST = "grader-manifest.json"
# The same for people. It is not read, since a spreadsheet may have rounded its ids.
SHEET = "manifest.csv"


class ListedAttempt(msgspec.Struct, omit_defaults=True):
    """`path` is where it is in the zip, and `file` what the student called it."""

    number: int
    path: str
    file: str
    counts: bool
    submitted_at: datetime | None = None
    late: bool = False
    lang: str = ""


class ListedStudent(msgspec.Struct):
    key: str
    person: Person
    attempts: list[ListedAttempt]


class Manifest(msgspec.Struct):
    format: Literal[1]
    assignment: str
    students: list[ListedStudent]


def senders(entries: Sequence[Entry]) -> list[Sender]:
    by_path = {entry.path: entry for entry in entries}
    if MANIFEST not in by_path:
        return []
    try:
        content = by_path[MANIFEST].read().decode("utf-8-sig")
        manifest = msgspec.json.decode(content, type=Manifest)
    except Exception as error:  # Each of a zip's compression methods fails in a way of its own.
        raise GraderError(
            f"{MANIFEST} is damaged, or from a newer grader ({error}). Export the work again."
        ) from error
    return [
        Sender(student.key, student.person, _hand_ins(student.attempts, by_path))
        for student in manifest.students
    ]


def _hand_ins(attempts: Sequence[ListedAttempt], by_path: dict[str, Entry]) -> list[HandIn]:
    """The attempt that counted comes last, so that it counts again."""
    return [
        HandIn(
            {each.file: by_path[each.path]},
            each.submitted_at,
            each.late,
            lang=each.lang if each.lang in LANGUAGES else "",
        )
        for each in sorted(attempts, key=lambda each: (each.counts, each.number))
        if each.path in by_path
    ]
