"""One class's settings, students and audit trail."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timezone
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Event, Outline, Publication, Rules, Student
from grader.classroom.policy import Policy
from grader.course import Course
from grader.course.secret import given_secret
from grader.errors import GraderError

T = TypeVar("T")
PAGE = 500


class ClassStore:
    def __init__(self, database: Database, class_id: int, key: str) -> None:
        self.database = database
        self.id = class_id
        self.key = key
        self._mine = tables.students.c.class_id == class_id

    @property
    def outline(self) -> Outline:
        outline = self.recall("outline", Outline)
        assert outline, "a class is created with its outline"
        return outline

    @property
    def policy(self) -> Policy:
        return self.recall("policy", Policy) or Policy()

    @property
    def publication(self) -> Publication | None:
        return self.recall("publication", Publication)

    @property
    def rules(self) -> Rules:
        shared = self.recall("shared ids", frozenset[str]) or frozenset()
        return Rules(self.outline, self.policy, self.publication, shared)

    def secret(self, course: Course) -> str:
        """The class keeps the secret that it began with, unless the variable gives another."""
        stored = self._setting("secret")
        kept = stored and msgspec.json.decode(stored, type=str | None)
        if stored is None:
            secret = course.secret
        else:
            secret = given_secret() or (course.settings.secret if kept is None else kept)
        if secret != kept:
            self.remember("secret", secret)
        return secret

    def remember(self, name: str, value: object) -> None:
        """Keep any JSON value with the class."""
        row = {"class_id": self.id, "name": name, "value": msgspec.json.encode(value).decode()}
        self.database.upsert(tables.settings, [row], ["class_id", "name"], keep=False)

    def recall(self, name: str, kind: type[T]) -> T | None:
        value = self._setting(name)
        return None if value in (None, "null") else msgspec.json.decode(value or "", type=kind)

    def _setting(self, name: str) -> str | None:
        table = tables.settings
        query = sa.select(table.c.value).where(table.c.class_id == self.id, table.c.name == name)
        return next((row.value for row in self._rows(query)), None)

    def enrol(self, students: Iterable[Student]) -> None:
        """Add students, or replace the details of those whose key is known."""
        rows = {
            each.key: {
                "class_id": self.id,
                "key": each.key,
                "name": each.name,
                "student_id": each.student_id,
                "email": each.email,
                "group_name": each.group,
                "ids": each.ids,
            }
            for each in students
        }
        self.database.upsert(tables.students, [*rows.values()], ["class_id", "key"], keep=False)

    def students(self, keys: Collection[str] | None = None) -> list[Student]:
        query = sa.select(tables.students).where(self._among(keys)).order_by(tables.students.c.id)
        return [
            Student(row.key, row.name, row.student_id, row.email, row.group_name, row.ids)
            for row in self._rows(query)
        ]

    def student(self, key: str) -> Student | None:
        return next(iter(self.students([key])), None)

    def audit(self, student: str | None = None) -> list[Event]:
        table = tables.audit
        query = sa.select(table).where(table.c.class_id == self.id).order_by(table.c.id)
        if student is not None:
            query = query.where(table.c.student_key == student)
        return [
            Event(row.at, row.actor, row.student_key, row.action, row.detail, row.reason)
            for row in self._rows(query)
        ]

    def log(self, by: str, student: str, action: str, detail: str, reason: str = "") -> None:
        row = {
            "class_id": self.id,
            "at": datetime.now(timezone.utc),
            "actor": by,
            "student_key": student,
            "action": action,
            "detail": detail,
            "reason": reason,
        }
        with self.database.transaction() as connection:
            connection.execute(tables.audit.insert(), row)

    def _rows(self, query: sa.Executable) -> Sequence[Any]:
        with self.database.reading() as connection:
            return connection.execute(query).all()

    def _among(self, keys: Collection[str] | None) -> sa.ColumnElement[bool]:
        return self._mine if keys is None else self._mine & tables.students.c.key.in_(keys)

    def _lock(self, keys: Collection[str]) -> dict[str, int]:
        """The students' row numbers. Other writers to them wait for this transaction."""
        table = tables.students
        query = sa.select(table.c.key, table.c.id).where(self._among(keys)).order_by(table.c.id)
        found = {row.key: row.id for row in self._rows(query.with_for_update())}
        if unknown := set(keys) - set(found):
            raise GraderError(f"This class has no student {min(unknown)!r}.")
        return found
