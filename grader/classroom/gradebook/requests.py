"""Regrade requests: a student asks about one exercise, and staff answer."""

from __future__ import annotations

import secrets
from datetime import datetime, timezone

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import ClassBook
from grader.classroom.gradebook.final import Grade
from grader.errors import GraderError
from grader.i18n import translator
from grader.report.text import printable

_ = translator(__file__)
LONGEST_QUESTION = 2000
MOST_AN_EXERCISE = 3
_TABLE = tables.regrade_requests


class Request(msgspec.Struct, frozen=True):
    """`attempt` is the key of the one that counted when it was asked. `actor` answered."""

    student: str
    key: str
    attempt: str
    exercise: str
    question: str
    asked_at: datetime
    answer: str
    actor: str
    answered_at: datetime | None


class Requests:
    def __init__(self, book: ClassBook) -> None:
        self._book = book
        self._database = book.database

    @property
    def are_closed(self) -> bool:
        return bool(self._book.settings.recall("requests closed", bool))

    def close(self, closed: bool, *, by: str) -> bool:
        """Stop new requests, or take them again. Those that are open can still be answered."""
        with self._database.transaction():
            changed = closed != self.are_closed
            if changed:
                self._book.settings.remember("requests closed", closed)
                self._book.audit.log(by, "", "regrade requests", "closed" if closed else "opened")
        return changed

    def all(self, student: str | None = None) -> list[Request]:
        """Oldest first."""
        return self._where(self._book.students.among(None if student is None else [student]))

    def find(self, key: str) -> Request | None:
        return next(iter(self._where(self._book.students.among(), _TABLE.c.key == key)), None)

    def count_open(self) -> int:
        query = sa.select(sa.func.count()).select_from(_TABLE.join(tables.students))
        query = query.where(self._book.students.among(), _TABLE.c.answered_at.is_(None))
        return int(self._database.first(query)[0])

    def ask(self, student: str, exercise: str, question: str) -> None:
        """The same question again, while it is open, is the first one."""
        question = printable(question.replace("\r\n", "\n").strip())
        with self._database.transaction():
            row = self._book.students.lock([student])[student]
            earlier = [each for each in self.all(student) if each.exercise == exercise]
            if any(each.question == question and not each.answered_at for each in earlier):
                return
            # Which attempt truly counts would tell of a withheld score.
            grade = self._book.grade(student).as_seen
            if refusal := self._refusal(grade, exercise, question, earlier):
                raise GraderError(refusal)
            assert grade.attempt
            asked = Request(
                student,
                secrets.token_hex(8),
                grade.attempt.key,
                exercise,
                question,
                _now(),
                "",
                "",
                None,
            )
            values = msgspec.structs.asdict(asked) | {"student": row}
            self._database.run(_TABLE.insert().values(values))
            detail = f"{exercise}: attempt {grade.attempt.rank}"
            self._book.audit.log(grade.student.mention, student, "request", detail, question)

    def answer(self, request: Request, answer: str, *, by: str) -> bool:
        """Answer it, or change its answer."""
        if not answer.strip():
            raise GraderError("Write an answer: the student reads it.")
        with self._database.transaction():
            row = self._book.students.lock([request.student])[request.student]
            this = _TABLE.update().filter_by(student=row, key=request.key)
            values = {"answer": answer, "actor": by, "answered_at": _now()}
            changed = self._database.run(this.where(_TABLE.c.answer != answer).values(values))
            if changed:
                detail = f"{request.exercise}: to the request"
                self._book.audit.log(by, request.student, "answer", detail, answer)
        return bool(changed)

    def _refusal(self, grade: Grade, exercise: str, question: str, earlier: list[Request]) -> str:
        if self.are_closed:
            return _("Your instructor has closed regrade requests.")
        if exercise not in grade.exercises:
            return _("Choose an exercise of your graded work.")
        if not question:
            return _("Say what should be looked at again, and why.")
        if len(question) > LONGEST_QUESTION:
            return _(
                "Your request has {count} characters. Shorten it to {most}.",
                count=len(question),
                most=LONGEST_QUESTION,
            )
        if any(each.answered_at is None for each in earlier):
            return _("You have already asked about this exercise. Wait for the answer.")
        if len(earlier) >= MOST_AN_EXERCISE:
            return _(
                "You have asked about this exercise {count} times. Speak to your instructor.",
                count=len(earlier),
            )
        return ""

    def _where(self, *conditions: sa.ColumnElement[bool]) -> list[Request]:
        columns = [_TABLE.c[name] for name in Request.__struct_fields__[1:]]
        query = sa.select(tables.students.c.key.label("whose"), *columns)
        query = query.select_from(_TABLE.join(tables.students)).where(*conditions)
        return [Request(*row) for row in self._database.all(query.order_by(_TABLE.c.asked_at))]


def _now() -> datetime:
    return datetime.now(timezone.utc)
