"""Markers' comments on the lines of an attempt. Each member of a group has a row of their own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any

import sqlalchemy as sa

from grader.classroom.gradebook.audit import AuditTrail
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Attempt
from grader.classroom.gradebook.students import Students
from grader.classroom.gradebook.tables import attempts, comments, students
from grader.errors import GraderError
from grader.result import Location

_ITS_ATTEMPT = (attempts.c.student == comments.c.student) & (attempts.c.key == comments.c.attempt)
_COMMENTS = (
    sa.select(comments, students.c.key.label("owner"), attempts.c.rank)
    .select_from(comments.join(students).join(attempts, _ITS_ATTEMPT))
    .order_by(attempts.c.rank, comments.c.file, comments.c.cell, comments.c.line, comments.c.at)
)


@dataclass(frozen=True)
class LineComment:
    """`rank` is its attempt's. `by` wrote the text as it now stands."""

    key: str
    rank: int
    location: Location
    text: str
    by: str


class LineComments:
    def __init__(self, database: Database, enrolled: Students, audit: AuditTrail) -> None:
        self._database = database
        self._students = enrolled
        self._audit = audit

    def by_student(self, keys: Collection[str] | None = None) -> dict[str, list[LineComment]]:
        found = defaultdict(list)
        for row in self._database.all(_COMMENTS.where(self._students.among(keys))):
            found[row.owner].append(_comment(row))
        return found

    def find(self, attempt: Attempt, key: str) -> LineComment | None:
        this = _COMMENTS.where(attempts.c.id == attempt.id, comments.c.key == key)
        return next(map(_comment, self._database.all(this)), None)

    def readers(self, attempt: Attempt) -> dict[str, Any]:
        """Its student, and those of their group who have the same file, each with their attempt."""
        student = self._students.find(attempt.student)
        shares = attempts.c.id == attempt.id
        if student and student.group:
            in_group = (students.c.group_name == student.group) & (students.c.key != student.key)
            shares |= in_group & (attempts.c.digest == attempt.digest)
        query = (
            sa.select(students.c.key.label("owner"), attempts.c.student, attempts.c.key)
            .select_from(attempts.join(students))
            .where(self._students.among(), shares)
            .order_by(attempts.c.key == attempt.key, attempts.c.rank)  # The last one is kept.
        )
        return {row.owner: row for row in self._database.all(query)}

    def save(self, attempt: Attempt, key: str, location: Location, text: str, *, by: str) -> None:
        """Add the comment with this key or, if the attempt has it, replace its text."""
        if not text.strip():
            raise GraderError("Write the comment first.")
        with self._database.transaction():
            if old := self.find(attempt, key):
                if old.text != text:
                    change = comments.update().where(self._copies(key))
                    self._database.run(change.values(text=text, actor=by))
                    self._log(key, "changed", by)
                return
            if self._database.count(comments, self._copies(key)):
                raise GraderError("This comment belongs to other work. Open the page again.")
            shared = {
                "key": key,
                "file": location.file,
                "cell": location.cell,
                "line": location.line,
                "source": location.source,
                "text": text,
                "actor": by,
                "at": datetime.now(timezone.utc),
            }
            readers = self.readers(attempt).values()
            rows = [{"student": each.student, "attempt": each.key, **shared} for each in readers]
            self._database.run(comments.insert().values(rows))
            self._log(key, "added", by)

    def delete(self, attempt: Attempt, key: str, *, by: str) -> None:
        with self._database.transaction():
            if self.find(attempt, key):
                self._log(key, "deleted", by)
                self._database.run(comments.delete().where(self._copies(key)))

    def _copies(self, key: str) -> sa.ColumnElement[bool]:
        in_class = sa.select(students.c.id).where(self._students.among())
        return (comments.c.key == key) & comments.c.student.in_(in_class)

    def _log(self, key: str, what: str, by: str) -> None:
        copies = _COMMENTS.where(self._students.among(), comments.c.key == key)
        for row in self._database.all(copies):
            within = row.file if row.cell is None else f"cell {row.cell}"
            detail = f"attempt {row.rank}, {within}, line {row.line}: {what}"
            self._audit.log(by, row.owner, "comment", detail, row.text)


def _comment(row: Any) -> LineComment:
    location = Location(row.file, row.cell, row.line, row.source)
    return LineComment(row.key, row.rank, location, row.text, row.actor)
