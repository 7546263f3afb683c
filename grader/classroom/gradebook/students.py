"""The students of one class."""

from __future__ import annotations

from collections.abc import Collection, Iterable

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Student
from grader.errors import GraderError

# How many students a query names at once.
PAGE = 500


class Students:
    def __init__(self, database: Database, class_id: int) -> None:
        self._database = database
        self.class_id = class_id

    def enrol(self, students: Iterable[Student]) -> None:
        """Add students, or replace the details of known ones. An empty section erases none."""
        latest = {each.key: each for each in students}.values()
        rows = [
            {
                "class_id": self.class_id,
                "key": each.key,
                "name": each.name,
                "student_id": each.student_id,
                "email": each.email,
                "group_name": each.group,
                "ids": each.ids,
            }
            for each in latest
        ]
        placed = [row | {"section": s.section} for row, s in zip(rows, latest) if s.section]
        with self._database.transaction():
            for chosen in (rows, placed):
                self._database.upsert(tables.students, chosen, ["class_id", "key"], keep=False)

    def all(self, keys: Collection[str] | None = None) -> list[Student]:
        query = sa.select(tables.students).where(self.among(keys)).order_by(tables.students.c.id)
        return [
            Student(r.key, r.name, r.student_id, r.email, r.group_name, r.ids, r.section)
            for r in self._database.all(query)
        ]

    def find(self, key: str) -> Student | None:
        return next(iter(self.all([key])), None)

    def numbers(self) -> dict[str, int]:
        """The number that stands for each student in addresses, by their key."""
        query = sa.select(tables.students.c.key, tables.students.c.id).where(self.among())
        return {row.key: row.id for row in self._database.all(query)}

    def key_of(self, number: int) -> str | None:
        query = sa.select(tables.students.c.key).where(self.among()).filter_by(id=number)
        return next((row.key for row in self._database.all(query)), None)

    def among(self, keys: Collection[str] | None = None) -> sa.ColumnElement[bool]:
        """The condition that limits a query to this class, or to these of its students."""
        in_class = tables.students.c.class_id == self.class_id
        return in_class if keys is None else in_class & tables.students.c.key.in_(keys)

    def lock(self, keys: Collection[str]) -> dict[str, int]:
        """Make other writers to these students wait for this transaction. Returns their row ids."""
        table = tables.students
        query = sa.select(table.c.key, table.c.id).where(self.among(keys)).order_by(table.c.id)
        found = {row.key: row.id for row in self._database.all(query.with_for_update())}
        if unknown := set(keys) - set(found):
            raise GraderError(f"This class has no student {min(unknown)!r}.")
        return found
