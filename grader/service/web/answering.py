"""Staff answer regrade requests, and may change the exercise's score in the same step."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from flask import abort, request
from werkzeug import Response

from grader.classroom import effects
from grader.classroom.gradebook import Attempt, ClassBook, Grade, Mark, decisions, marks
from grader.classroom.gradebook.records import OutlineExercise
from grader.classroom.gradebook.requests import Request, Requests
from grader.classroom.sheets import number_text
from grader.result import WrittenAnswer
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.adjusting import overrides_of
from grader.web.host import host

routes = staff_routes("answering")
REQUESTS_A_PAGE = 25


@dataclass(frozen=True)
class Question:
    """A written answer of the exercise. `fields` has each criterion's field, text and maximum."""

    written: WrittenAnswer
    mark: Mark | None
    fields: list[tuple[str, str, float]]


class Case:
    """A request beside the grade as it is now."""

    def __init__(self, book: ClassBook, asked: Request) -> None:
        self.asked = asked
        self.grade = grade = book.grade(asked.student)
        parts = (each for each in book.settings.outline.exercises if each.id == asked.exercise)
        self.part = next(parts, OutlineExercise(asked.exercise, asked.exercise, 0))
        self.attempt: Attempt | None = next(
            (each for each in grade.attempts if each.key == asked.attempt), None
        )
        self.is_withheld = any(asked.exercise in each for each in grade.withheld.values())
        counts_written = book.settings.policy.counts_written
        self.maximum = self.part.points + self.part.written * counts_written
        written = book.written(asked.student) if self.part.written and counts_written else {}
        self.questions = [
            _question(each, grade, asked.exercise)
            for (exercise, _name), each in written.items()
            if exercise == asked.exercise
        ]

    @property
    def facts(self) -> dict[str, str]:
        facts = {
            "answer": self.asked.answer,
            "counts": str(self.grade.attempt.rank) if self.grade.attempt else "",
            # An override stands over every attempt so far, even one that is not graded yet.
            "latest": "".join(str(each.rank) for each in self.grade.attempts[-1:]),
            "override": overrides_of(self.grade).get(f"override:{self.part.id}", ""),
        }
        for question in self.questions:
            given = dict(enumerate(question.mark.points if question.mark else ()))
            for index, (name, _text, _most) in enumerate(question.fields):
                facts[name] = number_text(given.get(index))
        return facts


@routes.route("/class/requests", methods=["GET", "POST"])
def listing() -> Response:
    book = host().book
    actions = {
        "answer": partial(answer, book),
        "close": partial(_close, book, True),
        "open": partial(_close, book, False),
    }
    return forms.form_page("requests.html", actions, partial(_listed, book))


def answer(book: ClassBook) -> str:
    requests, key = Requests(book), forms.text("request")

    def case() -> Case:
        return Case(book, requests.find(key) or abort(404))

    first = case()
    student, exercise = first.asked.student, first.part.id
    labels = {
        "answer": "The answer",
        "counts": "The attempt that counts",
        "latest": "The latest attempt",
        "override": "The override",
    }
    labels |= {name: text for each in first.questions for name, text, _most in each.fields}
    logged_as = (f"answer {exercise}:", f"override {exercise}:", f"mark {exercise}.")
    with forms.guarded(lambda: case().facts, labels, *logged_as, student=student):
        before = case()
        reply = forms.text("answer") if forms.touched("answer") else before.asked.answer
        is_new = requests.answer(before.asked, reply, by=host().by)
        is_rescored = _rescore(book, before, reply)
        after = book.grade(student)
    if not (is_new or is_rescored):
        return forms.Caution(effects.UNCHANGED)
    said = f"{after.student.mention} can read the answer. "
    idle = effects.idle_beneath(after) if is_rescored else ""
    return forms.told(said + effects.move_in_words(before.grade, after), idle)


def _rescore(book: ClassBook, case: Case, reply: str) -> bool:
    student, exercise, by, changed = case.asked.student, case.part.id, host().by, False
    if forms.text("score"):
        score, reason = forms.decimal("score", "Score"), f"Regrade request: {reply}"
        changed = decisions.override(book, student, score, exercise=exercise, reason=reason, by=by)
    for question in case.questions:
        if any(forms.touched(name) for name, _text, _most in question.fields):
            points = [forms.decimal(name, text) for name, text, _most in question.fields]
            comment = question.mark.comment if question.mark else ""
            name = question.written.name
            changed |= marks.mark(book, student, exercise, name, points, comment, by=by)
    return changed


def _question(written: WrittenAnswer, grade: Grade, exercise: str) -> Question:
    given = (m for m in grade.marks if (m.exercise, m.answer) == (exercise, written.name))
    criteria = [(each.text, each.points) for each in written.rubric]
    fields = [
        (f"points-{written.name}-{index}", text, most)
        for index, (text, most) in enumerate(criteria or [("Points", written.max_score)])
    ]
    return Question(written, next(given, None), fields)


def _close(book: ClassBook, closed: bool) -> str:
    with host().deciding():
        changed = Requests(book).close(closed, by=host().by)
    if not changed:
        return forms.Caution(effects.UNCHANGED)
    return "Students can no longer ask." if closed else "Students can ask again."


def _listed(book: ClassBook) -> dict[str, object]:
    requests, shows_answered = Requests(book), "answered" in request.args
    everything = requests.all()
    # One that a colleague has just answered stays, with what was typed in it.
    refused = request.form.get("request")
    wanted = [e for e in everything if bool(e.answered_at) == shows_answered or e.key == refused]
    wanted = wanted[::-1] if shows_answered else wanted
    start = max(request.args.get("start", 0, int), 0)
    end = start + REQUESTS_A_PAGE
    shown = [e for index, e in enumerate(wanted) if start <= index < end or e.key == refused]
    return {
        "cases": [Case(book, each) for each in shown],
        "following": end if end < len(wanted) else 0,
        "shows_answered": shows_answered,
        "waiting": sum(not each.answered_at for each in everything),
        "total": len(everything),
        "are_closed": requests.are_closed,
        "numbers": book.students.numbers(),
        "policy": book.settings.policy,
    }
