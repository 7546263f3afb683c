"""Record when work came in, and whether it was submitted, where the download does not say."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from grader.classroom.gradebook import ClassBook, Student, decisions
from grader.classroom.identities import as_person
from grader.classroom.people import Person, match, members_by_group
from grader.classroom.sheets import plain

_TOLD = "times told"


@dataclass(frozen=True)
class HandInTime:
    """What a sheet says about one person's work. `is_draft` is None where it does not say."""

    person: Person
    moment: datetime | None
    is_late: bool = False
    is_draft: bool | None = None
    extension: datetime | None = None


def take_times(
    book: ClassBook, times: Sequence[HandInTime], *, by: str, mode: Literal["all", "changed", "new"]
) -> list[Person]:
    """Record them on each student's latest attempt. Returns the rows that are nobody's work.

    A sheet that was given for another purpose must not undo a correction, or date a later attempt.
    So take only its `changed` rows, or only those about `new` attempts, which no sheet described,
    and about drafts that have been submitted since.
    """
    if not times:
        return []
    with book.database.transaction():
        told = book.settings.recall(_TOLD, dict[str, tuple[str, str]]) or {}
        latest = {attempt.student: attempt for attempt in book.attempts.all()}
        placed = [(time, key) for time, key in _owners(times, book.students.all()) if key in latest]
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
                decisions.set_time(book, key, time.moment, reason="From a sheet", by=by)
            elif time.moment and not (attempt.submitted_at and attempt.submitted_at.tzinfo):
                book.attempts.amend(attempt, submitted_at=time.moment)
            if time.is_draft is not None:
                book.attempts.amend(attempt, draft=time.is_draft, late=time.is_late)
            if time.extension:
                decisions.extend(book, key, time.extension, reason="Granted in Moodle", by=by)
        book.settings.remember(_TOLD, told)
    taken = {id(time) for time, _key in placed}
    return [time.person for time in times if time.moment and id(time) not in taken]


def _owners(
    times: Sequence[HandInTime], students: Sequence[Student]
) -> Iterator[tuple[HandInTime, str]]:
    people = [time.person for time in times]
    pairs = match([*map(as_person, students)], people, same_lms=True).pairs
    # With no roster, a team's work has one row in the run, under the team's name.
    teams = members_by_group(people)
    for index, student in enumerate(students):
        if members := teams.get(plain(student.name)):
            yield from ((times[each], student.key) for each in members[:1])
        elif index in pairs:
            yield times[pairs[index]], student.key
