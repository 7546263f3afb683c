"""The gradebook, and the book of each class in it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.attempts import Attempts
from grader.classroom.gradebook.audit import AuditTrail
from grader.classroom.gradebook.comments import Bank
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.final import Grade, final_grade
from grader.classroom.gradebook.line_comments import LineComments
from grader.classroom.gradebook.mistake_comments import MistakeComments, texts_for
from grader.classroom.gradebook.records import Attempt, Mark, Outline, Override, Rules, Student
from grader.classroom.gradebook.results import Results
from grader.classroom.gradebook.settings import ClassSettings
from grader.classroom.gradebook.students import PAGE, Students
from grader.errors import GraderError
from grader.result import WrittenAnswer


class StudentRecord(NamedTuple):
    """All that one student's grade depends on, besides the class's rules."""

    student: Student
    attempts: Sequence[Attempt]
    marks: Sequence[Mark]
    overrides: Sequence[Override]
    extension: datetime | None

    def grade(self, rules: Rules) -> Grade:
        return final_grade(
            self.student, rules, self.attempts, self.marks, self.overrides, self.extension
        )


class Gradebook(Database):
    """Any number of classes. It may be shared between threads and between processes."""

    def open_class(self, key: str, outline: Outline) -> ClassBook:
        """The class with this key, created if need be, and from now on with this outline."""
        with self.transaction():
            self.upsert(tables.classes, [{"key": key}], ["key"], keep=True)
            book = self.find_class(key)
            assert book
            book.settings.remember("outline", outline)
        return book

    def find_class(self, key: str) -> ClassBook | None:
        return next(iter(self._classes(tables.classes.c.key == key)), None)

    def class_by_id(self, class_id: int) -> ClassBook | None:
        return next(iter(self._classes(tables.classes.c.id == class_id)), None)

    def classes(self) -> list[ClassBook]:
        return self._classes(sa.true())

    def _classes(self, condition: sa.ColumnElement[bool]) -> list[ClassBook]:
        query = sa.select(tables.classes).where(condition).order_by(tables.classes.c.id)
        return [ClassBook(self, row.id, row.key) for row in self.all(query)]


class ClassBook:
    """One class on one assignment: the parts that are stored, and the grades that they come to."""

    def __init__(self, database: Database, class_id: int, key: str) -> None:
        self.database = database
        self.id = class_id
        self.key = key
        self.settings = ClassSettings(database, class_id)
        self.students = Students(database, class_id)
        self.audit = AuditTrail(database, class_id)
        self.attempts = Attempts(database, self.students)
        self.results = Results(database, self.settings, self.students, self.audit)
        self.bank = Bank(database, self.students, self.audit)
        self.line_comments = LineComments(database, self.students, self.audit)
        self.mistake_comments = MistakeComments(database, class_id, self.audit)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make one commit, as the class's only writer, so that nothing read in it is stale."""
        this = sa.select(tables.classes.c.id).filter_by(id=self.id)
        with self.database.transaction() as connection:
            connection.execute(this.with_for_update(key_share=True))
            yield

    def grade(self, student: str) -> Grade:
        with self.database.reading():
            found = list(self.grades(self.students.all([student])))
        if not found:
            raise GraderError(f"This class has no student {student!r}.")
        return found[0]

    def grades(self, students: Sequence[Student] | None = None) -> Iterator[Grade]:
        """The final grades, read a page of students at a time."""
        rules = self.settings.rules
        few = None if students is None or len(students) > PAGE else [s.key for s in students]
        on_lines, on_mistakes = self.line_comments.by_student(few), self.mistake_comments.all()
        for record in self.records(students):
            shared = texts_for(record.attempts, on_mistakes) if on_mistakes else {}
            yield record.grade(rules).with_comments(on_lines.get(record.student.key, ()), shared)

    def records(self, students: Sequence[Student] | None = None) -> Iterator[StudentRecord]:
        students = self.students.all() if students is None else students
        policy = self.settings.policy
        for start in range(0, len(students), PAGE):
            page = {student.key: student for student in students[start : start + PAGE]}
            attempts: dict[str, list[Attempt]] = defaultdict(list)
            with self.database.reading():
                for attempt in self.attempts.all(page):
                    attempts[attempt.student].append(attempt)
                marks = self._by_student(tables.marks, page)
                overrides = self._by_student(tables.overrides, page)
                extensions = self._by_student(tables.extensions, page)
            for key, student in page.items():
                yield StudentRecord(
                    student,
                    attempts[key],
                    [
                        Mark(row.exercise, row.answer, row.digest, tuple(row.points), row.comment)
                        for row in marks[key]
                    ],
                    [
                        Override(row.exercise, row.score, row.max_score, row.reason, row.attempt)
                        for row in overrides[key]
                    ],
                    next((policy.in_utc(row.deadline) for row in extensions[key]), None),
                )

    def written(self, student: str) -> dict[tuple[str, str], WrittenAnswer]:
        """The written answers of the attempt that counts, by exercise and name."""
        attempt = self.grade(student).attempt
        result = self.results.find(attempt.id) if attempt else None
        exercises = result.exercises if result else []
        return {(each.id, answer.name): answer for each in exercises for answer in each.written}

    def _by_student(self, table: sa.Table, keys: Collection[str]) -> dict[str, list[Any]]:
        query = sa.select(table, tables.students.c.key).join(tables.students)
        query = query.where(self.students.among(keys)).order_by(*table.primary_key)
        found = defaultdict(list)
        for row in self.database.all(query):
            found[row.key].append(row)
        return found
