"""The gradebook, and the decisions that people record in it. Each leaves a line in the audit
trail, unless it changes nothing; each returns whether it changed anything.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Any, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.grades import ClassGrades
from grader.classroom.gradebook.records import (
    Attempt,
    Decision,
    Outline,
    Publication,
    Reason,
)
from grader.classroom.policy import Policy
from grader.errors import GraderError
from grader.result import WrittenAnswer
from grader.workers.summary import text_digest

DECISIONS = (tables.marks, tables.overrides, tables.extensions)
LONGEST_GRACE_MINUTES = 366 * 24 * 60
Release = Literal["as_it_is", "as_declared", "set_aside"]


class Gradebook(Database):
    """Any number of classes. It may be shared between threads and between processes."""

    def open_class(self, key: str, outline: Outline) -> ClassBook:
        """The class with this key, created if need be, and from now on with this outline."""
        with self.transaction():
            self.upsert(tables.classes, [{"key": key}], ["key"], keep=True)
            book = self.find_class(key)
            assert book
            book.remember("outline", outline)
        return book

    def find_class(self, key: str) -> ClassBook | None:
        return next(iter(self._classes(tables.classes.c.key == key)), None)

    def class_by_id(self, class_id: int) -> ClassBook | None:
        return next(iter(self._classes(tables.classes.c.id == class_id)), None)

    def classes(self) -> list[ClassBook]:
        return self._classes(sa.true())

    def _classes(self, condition: sa.ColumnElement[bool]) -> list[ClassBook]:
        query = sa.select(tables.classes).where(condition).order_by(tables.classes.c.id)
        with self.reading() as connection:
            return [ClassBook(self, row.id, row.key) for row in connection.execute(query)]


class ClassBook(ClassGrades):
    """One class on one assignment."""

    def written(self, student: str) -> dict[tuple[str, str], WrittenAnswer]:
        """The written answers of the attempt that counts, by exercise and name."""
        attempt = self.grade(student).attempt
        result = self.result(attempt.id) if attempt else None
        exercises = result.exercises if result else []
        return {(each.id, answer.name): answer for each in exercises for answer in each.written}

    def mark(
        self,
        student: str,
        exercise: str,
        answer: str,
        points: Sequence[float],
        comment: str = "",
        *,
        by: str,
        digest: str | None = None,
    ) -> bool:
        """Give points for each criterion. The mark follows this text through later attempts.

        `digest` is the `text_digest` of what the marker read, in case it has changed since.
        """
        with self.database.transaction():
            written = self.written(student).get((exercise, answer))
            if written is None:
                raise GraderError(f"No graded attempt has a written answer {exercise}.{answer}.")
            current = "" if written.status == "missing" else text_digest(written.text)
            if digest not in (None, current):
                raise GraderError("The student has changed this answer since. Read it again.")
            limits = [criterion.points for criterion in written.rubric] or [written.max_score]
            if len(points) != len(limits):
                raise GraderError(f"Give points for each of the {len(limits)} criteria.")
            for given, limit in zip(points, limits):
                _require_within(given, limit, "A criterion's points")
            place = {"exercise": exercise, "answer": answer, "digest": current}
            values = {"points": [float(each) for each in points], "comment": comment}
            changed = self._decide(tables.marks, student, place, values)
            if changed:
                shares = " + ".join(f"{each:g}" for each in points)
                detail = f"{exercise}.{answer}: {shares} of {written.max_score:g}"
                self.log(by, student, "mark", detail, comment)
        return changed

    def override(
        self, student: str, score: float | None, *, exercise: str = "", reason: str, by: str
    ) -> bool:
        """Replace an exercise's automatic score, or the whole grade out of the maximum.

        No penalty applies to a whole grade, and one of None excuses the student.
        """
        _require_reason(reason)
        with self.database.transaction():
            grade = self.grade(student)
            max_score = self.rules.maximum
            if exercise:
                parts = {part.id: part.points for part in self.outline.exercises}
                if exercise not in parts:
                    raise GraderError(
                        f"No exercise is {exercise!r}. There are: {', '.join(parts)}."
                    )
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
            if score is not None and not exercise and 0 < max_score < self.outline.maximum:
                whole = self.outline.maximum
                values |= {"score": score * whole / max_score, "max_score": whole}
            changed = self._decide(tables.overrides, student, {"exercise": exercise}, values)
            if changed:
                said = "excused" if score is None else f"{score:g} of {max_score:g}"
                self.log(by, student, "override", f"{exercise or 'grade'}: {said}", reason)
        return changed

    def remove_override(self, student: str, *, exercise: str = "", reason: str, by: str) -> bool:
        _require_reason(reason)
        with self.database.transaction():
            changed = self._decide(tables.overrides, student, {"exercise": exercise}, None)
            if changed:
                self.log(by, student, "override", f"{exercise or 'grade'}: removed", reason)
        return changed

    def extend(self, student: str, deadline: datetime | None, *, reason: str, by: str) -> bool:
        """Give a student their own deadline, or with None the class's again."""
        _require_reason(reason)
        with self.database.transaction():
            policy = self.policy
            # Until there is a deadline the class has no zone, and the time is kept without one.
            moment = policy.in_utc(deadline) if deadline and policy.deadline else deadline
            values = {"deadline": moment, "reason": reason} if moment else None
            changed = self._decide(tables.extensions, student, {}, values)
            if changed:
                detail = f"until {self.policy.local_time(moment)}" if moment else "removed"
                self.log(by, student, "extension", detail, reason)
        return changed

    def set_time(self, student: str, moment: datetime, *, reason: str, by: str) -> bool:
        """Say when the latest attempt came in, where its download does not."""
        _require_reason(reason)
        with self.database.transaction():
            self._lock([student])
            attempts = self.attempts([student])
            if not attempts:
                raise GraderError("This student has handed in nothing.")
            latest, moment = attempts[-1], self.policy.in_utc(moment)
            changed = latest.submitted_at != moment
            if changed:
                self.amend(latest, submitted_at=moment)
                detail = f"attempt {latest.rank}: {self.policy.local_time(moment)}"
                self.log(by, student, "handed in", detail, reason)
        return changed

    def amend(self, attempt: Attempt, **values: object) -> None:
        """Correct what is known about an attempt."""
        this = tables.attempts.c.id == attempt.id
        with self.database.transaction() as connection:
            connection.execute(tables.attempts.update().where(this).values(values))

    def release(
        self, student: str, how: Release = "as_it_is", *, reason: str = "", by: str
    ) -> bool:
        """End the hold on the student's grade. `how` says what becomes of the held attempt."""
        with self.database.transaction():
            self._lock([student])
            grade = self.grade(student)
            if not grade.held or grade.attempt is None:
                return False
            decided: list[Decision] = [*grade.held] if how == "as_it_is" else [*grade.held, how]
            self.amend(grade.attempt, decided=[*grade.attempt.decided, *decided])
            detail = (
                f"attempt {grade.attempt.rank}, {how.replace('_', ' ')}: {', '.join(grade.held)}"
            )
            self.log(by, student, "release", detail, reason)
        return True

    def release_all(self, only: Reason | None, how: Release, *, reason: str = "", by: str) -> int:
        """With `only`, the grades that are held for that reason and no other."""
        with self.database.transaction():
            held = [
                g.student.key for g in self.grades() if g.held and (not only or {*g.held} == {only})
            ]
            return sum(self.release(key, how, reason=reason, by=by) for key in held)

    def count_written(self, counted: bool, *, by: str) -> bool:
        return self.set_policy(msgspec.structs.replace(self.policy, counts_written=counted), by=by)

    def take_back_releases(self, student: str, *, reason: str = "", by: str) -> bool:
        with self.database.transaction():
            self._lock([student])
            decided = [attempt for attempt in self.attempts([student]) if attempt.decided]
            for attempt in decided:
                self.amend(attempt, decided=[])
                self.log(by, student, "release", f"attempt {attempt.rank}: taken back", reason)
        return bool(decided)

    def publish(self, shown: bool = True, *, by: str) -> bool:
        """Let the students' reports show right answers and rubrics, or stop them."""
        with self.database.transaction():
            if shown == (self.publication is not None):
                return False
            last = self._rows(sa.select(sa.func.max(tables.attempts.c.id)))[0][0] or 0
            self.remember(
                "publication", Publication(datetime.now(timezone.utc), last) if shown else None
            )
            self.log(by, "", "publish", "answers shown" if shown else "answers hidden again")
        return True

    def set_policy(self, policy: Policy, *, by: str, reason: str = "") -> bool:
        require_zone(policy.zone)
        _require_within(policy.grace_minutes, LONGEST_GRACE_MINUTES, "The minutes of grace")
        _require_within(policy.percent_per_day, 100, "The percentage for each day")
        _require_within(policy.cap_percent, 100, "The cap")
        if policy.deadline:
            policy = msgspec.structs.replace(policy, deadline=policy.in_utc(policy.deadline))
        with self.database.transaction():
            changed = policy != self.policy
            if changed:
                self.remember("policy", policy)
                self.log(by, "", "policy", policy.describe(), reason)
        return changed

    def describe_publication(self) -> str:
        if publication := self.publication:
            return f"The answers were published on {self.policy.local_time(publication.at)}."
        if self.outline.disclosure == "full":
            return "Reports show the right answers at once."
        return "The right answers are not published."

    def merge(self, student: str, into: str) -> None:
        """Two rows proved to be one person. Where both have a decision, that of `into` stays."""
        with self.database.transaction() as connection:
            rows = self._lock([student, into])
            for table in (tables.attempts, *DECISIONS):
                names = ["key"] if table is tables.attempts else table.primary_key.columns.keys()
                kept = table.alias()
                same = [kept.c[name] == table.c[name] for name in names if name != "student"]
                clash = sa.exists().where(kept.c.student == rows[into], *same)
                own = table.c.student == rows[student]
                connection.execute(table.update().where(own, ~clash).values(student=rows[into]))
                if table is tables.attempts:
                    copies = tables.results.c.attempt.in_(sa.select(table.c.id).where(own))
                    connection.execute(tables.results.delete().where(copies))
                connection.execute(table.delete().where(own))
            connection.execute(tables.students.delete().where(self._among([student])))
            self.log("grader", into, "merge", f"also known as {student}")

    def copy(self, group: str, member: str) -> None:
        """Give a member the attempts and decisions of a row that proved to be their group's."""
        with self.database.transaction():
            rows = self._lock([group, member])
            for table in (tables.attempts, *DECISIONS):
                columns = [column for column in table.c if column.name != "id"]
                found = self._rows(sa.select(*columns).where(table.c.student == rows[group]))
                copies = [row._asdict() | {"student": rows[member]} for row in found]
                primary = table.primary_key.columns.keys()
                unique = ["student", "key"] if table is tables.attempts else primary
                self.database.upsert(table, copies, unique, keep=True)

    def withdraw(self, student: str) -> bool:
        """Remove a student about whom there is nothing to keep."""
        with self.database.transaction() as connection:
            row = self._lock([student])[student]
            for table in (tables.attempts, *DECISIONS):
                if self._rows(sa.select(table.c.student).where(table.c.student == row).limit(1)):
                    return False
            connection.execute(tables.students.delete().where(self._among([student])))
        return True

    def _decide(
        self, table: sa.Table, student: str, place: dict[str, Any], values: dict[str, Any] | None
    ) -> bool:
        """Set or, with None, delete one row."""
        with self.database.transaction() as connection:
            place = {"student": self._lock([student])[student], **place}
            here = [table.c[name] == value for name, value in place.items()]
            if values is None:
                return bool(connection.execute(table.delete().where(*here)).rowcount)
            old = self._rows(sa.select(*(table.c[name] for name in values)).where(*here))
            if old and old[0]._asdict() == values:
                return False
            self.database.upsert(table, [place | values], list(place), keep=False)
        return True


def require_zone(zone: str) -> None:
    try:
        ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise GraderError(f"{zone!r} is not a time zone. Name one like Europe/Paris.") from error


def _require_reason(reason: str) -> None:
    if not reason.strip():
        raise GraderError("Give a reason: it goes into the audit trail.")


def _require_within(value: float, limit: float, what: str) -> None:
    if not (math.isfinite(value) and 0 <= value <= limit + 1e-9):
        raise GraderError(f"{what} must be between 0 and {limit:g}, not {value:g}.")
