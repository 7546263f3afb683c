"""What staff decide about a class: overrides, extensions, releases and its policy.

Each decision returns whether it changed anything, and if so leaves a line in the audit trail.
"""

from __future__ import annotations

import math
from datetime import datetime, timezone
from typing import Any, Literal

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import ClassBook
from grader.classroom.gradebook.records import Decision, HoldReason, Publication
from grader.classroom.policy import Policy, zone_named
from grader.errors import GraderError

_KEPT_OUT = "written questions kept out"
LONGEST_GRACE_MINUTES = 366 * 24 * 60
Release = Literal["as_it_is", "as_declared", "set_aside"]


def override(
    book: ClassBook, student: str, score: float | None, *, exercise: str = "", reason: str, by: str
) -> bool:
    """Replace an exercise's automatic score, or the whole grade out of the maximum.

    No penalty applies to a whole grade, and one of None excuses the student.
    """
    require_reason(reason)
    with book.database.transaction():
        grade = book.grade(student)
        max_score = book.settings.rules.maximum
        if exercise:
            parts = {part.id: part.points for part in book.settings.outline.exercises}
            if exercise not in parts:
                raise GraderError(f"No exercise is {exercise!r}. There are: {', '.join(parts)}.")
            if exercise not in grade.exercises or score is None:
                raise GraderError(
                    "An exercise's override needs a graded attempt and a score. "
                    "Override the whole grade instead."
                )
            max_score = parts[exercise]
        if score is not None:
            _require_within(score, max_score, "The score")
        latest = grade.attempts[-1].key if grade.attempts else ""
        values = {"score": score, "max_score": max_score, "reason": reason, "attempt": latest}
        if score is not None and not exercise and 0 < max_score < book.settings.outline.maximum:
            whole = book.settings.outline.maximum
            values |= {"score": score * whole / max_score, "max_score": whole}
        changed = _decide(book, tables.overrides, student, {"exercise": exercise}, values)
        if changed:
            said = "excused" if score is None else f"{score:g} of {max_score:g}"
            book.audit.log(by, student, "override", f"{exercise or 'grade'}: {said}", reason)
    return changed


def remove_override(
    book: ClassBook, student: str, *, exercise: str = "", reason: str, by: str
) -> bool:
    require_reason(reason)
    with book.database.transaction():
        changed = _decide(book, tables.overrides, student, {"exercise": exercise}, None)
        if changed:
            book.audit.log(by, student, "override", f"{exercise or 'grade'}: removed", reason)
    return changed


def extend(
    book: ClassBook, student: str, deadline: datetime | None, *, reason: str, by: str
) -> bool:
    """Give a student their own deadline, or with None the class's again."""
    require_reason(reason)
    with book.database.transaction():
        policy = book.settings.policy
        # Until there is a deadline the class has no zone, and the time is kept without one.
        moment = policy.in_utc(deadline) if deadline and policy.deadline else deadline
        values = {"deadline": moment, "reason": reason} if moment else None
        changed = _decide(book, tables.extensions, student, {}, values)
        if changed:
            detail = f"until {book.settings.policy.local_time(moment)}" if moment else "removed"
            book.audit.log(by, student, "extension", detail, reason)
    return changed


def set_time(book: ClassBook, student: str, moment: datetime, *, reason: str, by: str) -> bool:
    """Say when the latest attempt came in, where its download does not."""
    require_reason(reason)
    with book.database.transaction():
        book.students.lock([student])
        attempts = book.attempts.all([student])
        if not attempts:
            raise GraderError("This student has handed in nothing.")
        latest, moment = attempts[-1], book.settings.policy.in_utc(moment)
        changed = latest.submitted_at != moment
        if changed:
            book.attempts.amend(latest, submitted_at=moment)
            detail = f"attempt {latest.rank}: {book.settings.policy.local_time(moment)}"
            book.audit.log(by, student, "handed in", detail, reason)
    return changed


def release(
    book: ClassBook, student: str, how: Release = "as_it_is", *, reason: str = "", by: str
) -> bool:
    """End the hold on the student's grade. `how` says what becomes of the held attempt."""
    with book.database.transaction():
        book.students.lock([student])
        grade = book.grade(student)
        if not grade.held or grade.attempt is None:
            return False
        decided: list[Decision] = [*grade.held] if how == "as_it_is" else [*grade.held, how]
        book.attempts.amend(grade.attempt, decided=[*grade.attempt.decided, *decided])
        detail = f"attempt {grade.attempt.rank}, {how.replace('_', ' ')}: {', '.join(grade.held)}"
        book.audit.log(by, student, "release", detail, reason)
    return True


def release_all(
    book: ClassBook, only: HoldReason | None, how: Release, *, reason: str = "", by: str
) -> int:
    """Release every held grade or, with `only`, those held for that reason and no other."""
    with book.database.transaction():
        held = [
            g.student.key for g in book.grades() if g.held and (not only or {*g.held} == {only})
        ]
        return sum(release(book, key, how, reason=reason, by=by) for key in held)


def keep_written_out(book: ClassBook, kept: bool) -> None:
    """What staff choose in Settings outlasts the exports and sheets that `count_written` serves."""
    book.settings.remember(_KEPT_OUT, kept)


def is_written_kept_out(book: ClassBook) -> bool:
    return bool(book.settings.recall(_KEPT_OUT, bool))


def count_written(book: ClassBook, counted: bool, *, by: str) -> bool:
    return set_policy(
        book, msgspec.structs.replace(book.settings.policy, counts_written=counted), by=by
    )


def take_back_releases(book: ClassBook, student: str, *, reason: str = "", by: str) -> bool:
    with book.database.transaction():
        book.students.lock([student])
        decided = [attempt for attempt in book.attempts.all([student]) if attempt.decided]
        for attempt in decided:
            book.attempts.amend(attempt, decided=[])
            book.audit.log(by, student, "release", f"attempt {attempt.rank}: taken back", reason)
    return bool(decided)


def publish(book: ClassBook, shown: bool = True, *, by: str) -> bool:
    """Let the students' reports show right answers and rubrics, or stop them."""
    with book.database.transaction():
        if shown == (book.settings.publication is not None):
            return False
        last = book.database.first(sa.select(sa.func.max(tables.attempts.c.id)))[0] or 0
        book.settings.remember(
            "publication", Publication(datetime.now(timezone.utc), last) if shown else None
        )
        book.audit.log(by, "", "publish", "answers shown" if shown else "answers hidden again")
    return True


def set_policy(book: ClassBook, policy: Policy, *, by: str, reason: str = "") -> bool:
    if (zone := zone_named(policy.zone)) is None:
        raise GraderError(f"{policy.zone!r} is not a time zone. Name one like Europe/Paris.")
    policy = msgspec.structs.replace(policy, zone=zone.key)
    _require_within(policy.grace_minutes, LONGEST_GRACE_MINUTES, "The minutes of grace")
    _require_within(policy.percent_per_day, 100, "The percentage for each day")
    _require_within(policy.cap_percent, 100, "The cap")
    if policy.deadline:
        policy = msgspec.structs.replace(policy, deadline=policy.in_utc(policy.deadline))
    with book.database.transaction():
        changed = policy != book.settings.policy
        if changed:
            book.settings.remember("policy", policy)
            book.audit.log(by, "", "policy", policy.describe(), reason)
    return changed


def _decide(
    book: ClassBook,
    table: sa.Table,
    student: str,
    place: dict[str, Any],
    values: dict[str, Any] | None,
) -> bool:
    """Set one row or, with no `values`, delete it. Returns whether that changed anything."""
    with book.database.transaction() as connection:
        place = {"student": book.students.lock([student])[student], **place}
        here = [table.c[name] == value for name, value in place.items()]
        if values is None:
            return bool(connection.execute(table.delete().where(*here)).rowcount)
        old = book.database.all(sa.select(*(table.c[name] for name in values)).where(*here))
        if old and old[0]._asdict() == values:
            return False
        book.database.upsert(table, [place | values], list(place), keep=False)
    return True


def require_later(extension: datetime | None, policy: Policy) -> None:
    if extension and policy.deadline and policy.in_utc(extension) <= policy.deadline:
        due = policy.local_time(policy.deadline)
        raise GraderError(f"That would have no effect: an extension must end after {due}.")


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise GraderError("Give a reason: it goes into the audit trail.")


def _require_within(value: float, limit: float, what: str) -> None:
    if not (math.isfinite(value) and 0 <= value <= limit + 1e-9):
        raise GraderError(f"{what} must be between 0 and {limit:g}, not {value:g}.")
