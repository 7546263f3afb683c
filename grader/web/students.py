"""Staff pages about one student: attempts, overrides, extensions and their history."""

from __future__ import annotations

from functools import partial

from flask import abort, url_for
from werkzeug import Response

from grader.classroom import explanation
from grader.classroom.gradebook import Attempt, ClassBook, decisions
from grader.classroom.grades_csv import adjustments_in_brief
from grader.web import forms, holds, marking
from grader.web.access import STUDENT, staff_routes, student_numbered
from grader.web.host import host
from grader.web.pages import Problem, download, report_page

routes = staff_routes("students")


@routes.route(STUDENT, methods=["GET", "POST"])
def student(number: int) -> Response:
    book, key = host().book, student_numbered(number)
    actions = {
        "override": _override,
        "excuse": excuse,
        "restore": _restore,
        "extend": _extend,
        "release": holds.release,
        "hold": _hold_again,
        "mark": marking.save_mark,
    }

    def values() -> dict[str, object]:
        grade = book.grade(key)
        return {
            "member": number,
            "grade": grade,
            "told": explanation.standing(grade, book.settings.rules),
            "adjustments": adjustments_in_brief(grade),
            "policy": book.settings.policy,
            "parts": {"": "The whole grade"}
            | {each.id: each.title for each in book.settings.outline.exercises},
            "answers": marking.answers_of(book, grade, number),
            "history": book.audit.events(key),
        }

    bound = {name: partial(action, book, key) for name, action in actions.items()}
    return forms.form_page("student.html", bound, values, host().add_to_student(key))


@routes.get(f"{STUDENT}/attempts/<int:rank>")
def report(number: int, rank: int) -> Response:
    book, key = host().book, student_numbered(number)
    attempt = numbered(book, key, rank)
    result = book.results.find(attempt.id)
    if result is None:
        raise Problem(404, "This attempt is still waiting to be graded.")
    result = explanation.for_staff(result, attempt, book.grade(key), book.settings.rules)
    return report_page(result, url_for(".student", number=number))


@routes.get(f"{STUDENT}/attempts/<int:rank>/file")
def file(number: int, rank: int) -> Response:
    book, key = host().book, student_numbered(number)
    attempt = numbered(book, key, rank)
    return download(book.attempts.content(attempt.id) or b"", attempt.file)


def numbered(book: ClassBook, student: str, rank: int) -> Attempt:
    found = (each for each in book.attempts.all([student]) if each.rank == rank)
    return next(found, None) or abort(404)


def _signed() -> dict[str, str]:
    return {"reason": forms.text("reason"), "by": host().by}


def _override(book: ClassBook, key: str) -> str:
    score = forms.decimal("score", "Score")
    with host().deciding(key):
        decisions.override(book, key, score, exercise=forms.text("exercise"), **_signed())
    return "The override is saved."


def excuse(book: ClassBook, key: str) -> str:
    with host().deciding(key):
        decisions.override(book, key, None, **_signed())
    return "The student is excused here."


def _restore(book: ClassBook, key: str) -> str:
    with host().deciding(key):
        removed = decisions.remove_override(book, key, exercise=forms.text("exercise"), **_signed())
    return "The override is removed." if removed else "That part had no override."


def _extend(book: ClassBook, key: str) -> str:
    deadline = forms.moment("deadline", "Deadline")
    with host().deciding(key):
        decisions.extend(book, key, deadline, **_signed())
    return "The extension is saved." if deadline else "The class's deadline applies."


def _hold_again(book: ClassBook, key: str) -> str:
    with host().deciding(key):
        decisions.take_back_releases(book, key, by=host().by)
    return "The release is taken back."
