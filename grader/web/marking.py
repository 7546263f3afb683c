"""Staff mark written answers against their rubric, a question at a time."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from flask import request
from werkzeug import Response

from grader.classroom.gradebook import ClassBook, Grade, Mark, Student, marks
from grader.result import WrittenAnswer
from grader.web import forms
from grader.web.access import staff_routes, student_numbered
from grader.web.host import host
from grader.workers.summary import text_digest

routes = staff_routes("marking")
ANSWERS_A_PAGE = 10


@dataclass(frozen=True)
class Answer:
    """`digest` lets the gradebook refuse a mark for a text that was replaced meanwhile."""

    student: Student
    member: int
    exercise: str
    written: WrittenAnswer
    digest: str
    mark: Mark | None

    @property
    def id(self) -> str:
        return f"{self.member}.{self.exercise}.{self.written.name}"


@routes.route("/class/marking", methods=["GET", "POST"])
def unmarked() -> Response:
    book = host().book

    def mark() -> str:
        return save_mark(book, student_numbered(forms.whole("member", "Student", 1, 2**31 - 1)))

    return forms.form_page("marking.html", {"mark": mark}, lambda: _next_answers(book))


def save_mark(book: ClassBook, student: str) -> str:
    exercise, answer = forms.text("exercise"), forms.text("answer")
    criteria = range(sum(name.startswith("points-") for name in request.form))
    points = [forms.decimal(f"points-{index}", "Points") for index in criteria]
    with host().deciding(student):
        marks.mark(
            book,
            student,
            exercise,
            answer,
            points,
            forms.text("comment"),
            by=host().by,
            digest=forms.text("digest"),
        )
    return "The mark is saved."


def answers_of(book: ClassBook, grade: Grade, member: int) -> list[Answer]:
    given = {(mark.exercise, mark.answer): mark for mark in grade.marks}
    return [
        Answer(
            grade.student,
            member,
            question[0],
            written,
            "" if written.status == "missing" else text_digest(written.content),
            given.get(question),
        )
        for question, written in book.written(grade.student.key).items()
    ]


def _next_answers(book: ClassBook) -> dict[str, object]:
    waiting = [grade for grade in book.grades() if grade.unreviewed]
    counts = Counter(".".join(question) for grade in waiting for question in grade.unreviewed)
    asked = request.args.get("question", "")
    current = asked if asked in counts else min(counts, default="")
    numbers = book.students.numbers()
    chosen = [grade for grade in waiting if current in map(".".join, grade.unreviewed)]
    answers = [
        answer
        for grade in chosen[:ANSWERS_A_PAGE]
        for answer in answers_of(book, grade, numbers[grade.student.key])
        if f"{answer.exercise}.{answer.written.name}" == current
    ]
    return {
        "counts": counts,
        "current": current,
        "answers": answers,
    }
