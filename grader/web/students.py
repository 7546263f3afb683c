"""Staff pages about one student: attempts, overrides, extensions and their history."""

from __future__ import annotations

from functools import partial

from flask import abort, url_for
from werkzeug import Response

from grader.classroom import explanation
from grader.classroom.gradebook import Attempt, ClassBook
from grader.web import forms, holds, marking
from grader.web.access import STUDENT, staff_routes, student_numbered
from grader.web.adjusting import Adjusting
from grader.web.host import host
from grader.web.pages import Problem, download, report_page
from grader.web.titles import adjustments_of, history_of

routes = staff_routes("students")


@routes.route(STUDENT, methods=["GET", "POST"])
def student(number: int) -> Response:
    book, key = host().book, student_numbered(number)
    adjusting = Adjusting(book, key)
    actions = adjusting.actions | {"release": partial(holds.release, book, key)}

    def values() -> dict[str, object]:
        grade = book.grade(key)
        return {
            "member": number,
            "grade": grade,
            "standing": explanation.standing(grade, book.settings.rules),
            "told": explanation.standing(grade.as_seen, book.settings.rules),
            "adjustments": adjustments_of(grade, book.settings.outline),
            "policy": book.settings.policy,
            "titles": book.settings.outline.titles,
            "maximum": book.settings.rules.maximum,
            "answers": marking.answers_of(book, grade, number),
            "facts": adjusting.facts(grade),
            "history": history_of(book, key),
        }

    return forms.form_page("student.html", actions, values, host().add_to_student(key))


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
