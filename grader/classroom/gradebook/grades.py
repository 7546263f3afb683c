"""One class's final grades, read a page of students at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.final import Grade, final_grade
from grader.classroom.gradebook.records import Attempt, Mark, Override, Student
from grader.classroom.gradebook.store import PAGE
from grader.classroom.gradebook.work import ClassWork
from grader.errors import GraderError


class ClassGrades(ClassWork):
    def grade(self, student: str) -> Grade:
        with self.database.reading():
            found = list(self.grades(self.students([student])))
        if not found:
            raise GraderError(f"This class has no student {student!r}.")
        return found[0]

    def grades(self, students: Sequence[Student] | None = None) -> Iterator[Grade]:
        students = self.students() if students is None else students
        rules = self.rules
        for start in range(0, len(students), PAGE):
            page = {student.key: student for student in students[start : start + PAGE]}
            attempts: dict[str, list[Attempt]] = defaultdict(list)
            with self.database.reading():
                for attempt in self.attempts(page):
                    attempts[attempt.student].append(attempt)
                marks = self._by_student(tables.marks, page)
                overrides = self._by_student(tables.overrides, page)
                extensions = self._by_student(tables.extensions, page)
            for key, student in page.items():
                yield final_grade(
                    student,
                    rules,
                    attempts[key],
                    [
                        Mark(row.exercise, row.answer, row.digest, tuple(row.points), row.comment)
                        for row in marks[key]
                    ],
                    [
                        Override(row.exercise, row.score, row.max_score, row.reason, row.attempt)
                        for row in overrides[key]
                    ],
                    next((rules.policy.in_utc(row.deadline) for row in extensions[key]), None),
                )

    def _by_student(self, table: sa.Table, keys: Collection[str]) -> dict[str, list[Any]]:
        query = sa.select(table, tables.students.c.key).join(tables.students)
        found = defaultdict(list)
        for row in self._rows(query.where(self._among(keys)).order_by(*table.primary_key)):
            found[row.key].append(row)
        return found
