"""When work came in, and whether it was submitted, as a sheet tells it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from grader.classroom.gradebook import ClassBook, Student
from grader.classroom.identities import as_person
from grader.classroom.people import Person, match, members_by_group
from grader.classroom.roster import EXPECTED, column_titled, is_title, people_in
from grader.classroom.sheets import Sheet, plain, read_sheet
from grader.lms.downloads.times import parse_time_in_words, parse_timestamp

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
_TOLD = "times told"


@dataclass(frozen=True)
class Time:
    """One row. `is_draft` is None where the sheet does not say."""

    person: Person
    moment: datetime | None
    is_late: bool = False
    is_draft: bool | None = None
    extension: datetime | None = None


def read_times(path: Path) -> list[Time]:
    """Moodle's worksheet, or any sheet with a student and a time in each row."""
    sheet = read_sheet(
        path, lambda text: is_title(text) or plain(text) in map(plain, _TIME), EXPECTED
    )
    column = column_titled(sheet, *_TIME)
    if column is None:
        raise sheet.error(sheet.header, "no column holds a time. Give it the title “Handed in”.")
    return list(_rows(sheet, column))


def times_in_worksheet(path: Path) -> list[Time]:
    """Nothing, unless the roster or template is Moodle's grading worksheet."""
    sheet = read_sheet(path, is_title, EXPECTED)
    column = column_titled(sheet, *_MOODLE_TIME)
    return [] if column is None else list(_rows(sheet, column))


def take_times(
    book: ClassBook, times: Sequence[Time], *, by: str, mode: Literal["all", "changed", "new"]
) -> list[Person]:
    """Record them on each student's latest attempt. Returns the rows that are nobody's work.

    A sheet that was given for another purpose must not undo a correction, or date a later attempt.
    So take only its `changed` rows, or only those about `new` attempts, which no sheet described,
    and about drafts that have been submitted since.
    """
    if not times:
        return []
    with book.database.transaction():
        told = book.recall(_TOLD, dict[str, tuple[str, str]]) or {}
        latest = {attempt.student: attempt for attempt in book.attempts()}
        placed = [(time, key) for time, key in _owners(times, book.students()) if key in latest]
        for time, key in placed:
            attempt, said = (
                latest[key],
                repr([time.moment, time.is_late, time.is_draft, time.extension]),
            )
            described, before = told.get(key, ("", ""))
            is_new = described != attempt.key or (attempt.draft and time.is_draft is False)
            if mode != "all" and (said == before or (mode == "new" and not is_new)):
                continue
            told[key] = (attempt.key, said)
            # A time that staff gave has a zone. Moodle's have none, and follow the class's.
            if time.moment and mode == "all":
                book.set_time(key, time.moment, reason="From a sheet", by=by)
            elif time.moment and not (attempt.submitted_at and attempt.submitted_at.tzinfo):
                book.amend(attempt, submitted_at=time.moment)
            if time.is_draft is not None:
                book.amend(attempt, draft=time.is_draft, late=time.is_late)
            if time.extension:
                book.extend(key, time.extension, reason="Granted in Moodle", by=by)
        book.remember(_TOLD, told)
    taken = {id(time) for time, _key in placed}
    return [time.person for time in times if time.moment and id(time) not in taken]


def _owners(times: Sequence[Time], students: Sequence[Student]) -> Iterator[tuple[Time, str]]:
    people = [time.person for time in times]
    pairs = match([*map(as_person, students)], people, same_lms=True).pairs
    # With no roster, a team's work has one row in the run, under the team's name.
    teams = members_by_group(people)
    for index, student in enumerate(students):
        if members := teams.get(plain(student.name)):
            yield from ((times[each], student.key) for each in members[:1])
        elif index in pairs:
            yield times[pairs[index]], student.key


def _rows(sheet: Sheet, column: int) -> Iterator[Time]:
    is_worksheet = column_titled(sheet, *_MOODLE_TIME) is not None
    status_column = column_titled(sheet, "Status", "Statut") if is_worksheet else None
    records, seen = dict(sheet.records()), dict[str, tuple[int, Time]]()
    for index, person in people_in(sheet):
        text = records[index][column]
        moment = parse_timestamp(text) or parse_time_in_words(text)
        if moment is None and plain(text):
            raise sheet.error(
                index,
                f"“{text}” is not a time that has one reading. Write it like 2026-03-04 17:05.",
            )
        time = Time(person, moment)
        if status_column is not None:
            time = _with_status(person, moment, records[index][status_column])
        first, same = seen.setdefault(repr(person), (index, time))
        if same != time:
            raise sheet.error(
                index, f"{person.label} is also in row {first + 1}, with another time."
            )
        if first == index:
            yield time


def _with_status(person: Person, moment: datetime | None, status: str) -> Time:
    is_late, extended = bool(_LATE.search(status)), _EXTENDED.search(status)
    if moment and is_late and not moment.second:
        # The sheet drops the seconds, and work 14 seconds late is late.
        moment = moment.replace(second=59)
    extension = parse_time_in_words(extended[1]) if extended else None
    return Time(person, moment, is_late, bool(_DRAFT.match(status)), extension)
