"""Read when work came in from Moodle's grading worksheet, or from an instructor's own sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from grader.classroom.hand_in_times import HandInTime
from grader.classroom.people import Person
from grader.classroom.roster import EXPECTED, column_titled, is_title, people_in
from grader.classroom.sheets import Sheet, plain, read_sheet
from grader.lms.timestamps import parse_time_in_words, parse_timestamp

_MOODLE_TIME = ("Last modified (submission)", "Dernière modification (travail remis)")
_TIME = (
    *_MOODLE_TIME,
    *("handed in", "handed in at", "submitted", "submitted at", "submitted on", "date submitted"),
    *("submission time", "submission date", "timestamp", "time", "date and time", "when", "date"),
    *("date de remise", "heure de remise", "remis le", "rendu le", "date de dépôt", "horodatage"),
    "heure",
)
_DRAFT = re.compile(r"draft|reopened|brouillon|r[eé]?ouvert", re.IGNORECASE)
_LATE = re.compile(r"\blate\b|en retard", re.IGNORECASE)
_EXTENDED = re.compile(r"(?:extension granted|prolongation accord)[^:]*:(.*)", re.IGNORECASE)


def read_times(path: Path) -> list[HandInTime]:
    """Moodle's worksheet, or any sheet with a student and a time in each row."""
    sheet = read_sheet(
        path, lambda text: is_title(text) or plain(text) in map(plain, _TIME), EXPECTED
    )
    column = column_titled(sheet, *_TIME)
    if column is None:
        raise sheet.error(sheet.header, "no column holds a time. Give it the title “Handed in”.")
    return list(_rows(sheet, column))


def times_in_worksheet(path: Path) -> list[HandInTime]:
    """Nothing, unless the roster or template is Moodle's grading worksheet."""
    sheet = read_sheet(path, is_title, EXPECTED)
    column = column_titled(sheet, *_MOODLE_TIME)
    return [] if column is None else list(_rows(sheet, column))


def _rows(sheet: Sheet, column: int) -> Iterator[HandInTime]:
    is_worksheet = column_titled(sheet, *_MOODLE_TIME) is not None
    status_column = column_titled(sheet, "Status", "Statut") if is_worksheet else None
    records, seen = dict(sheet.records()), dict[str, tuple[int, HandInTime]]()
    for index, person in people_in(sheet):
        text = records[index][column]
        moment = parse_timestamp(text) or parse_time_in_words(text)
        if moment is None and plain(text):
            raise sheet.error(
                index,
                f"“{text}” is not a time that has one reading. Write it like 2026-03-04 17:05.",
            )
        time = HandInTime(person, moment)
        if status_column is not None:
            time = _with_status(person, moment, records[index][status_column])
        first, same = seen.setdefault(repr(person), (index, time))
        if same != time:
            raise sheet.error(
                index, f"{person.label} is also in row {first + 1}, with another time."
            )
        if first == index:
            yield time


def _with_status(person: Person, moment: datetime | None, status: str) -> HandInTime:
    is_late, extended = bool(_LATE.search(status)), _EXTENDED.search(status)
    if moment and is_late and not moment.second:
        # The sheet drops the seconds, and work 14 seconds late is late.
        moment = moment.replace(second=59)
    extension = parse_time_in_words(extended[1]) if extended else None
    return HandInTime(person, moment, is_late, bool(_DRAFT.match(status)), extension)
