"""Staff pages about one student: attempts, overrides, extensions and their history."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import partial

from flask import abort, url_for
from werkzeug import Response

from grader.classroom import explanation
from grader.classroom.gradebook import Attempt, ClassBook, Grade, decisions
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
            "overrides": overrides_of(grade),
            "extension": _extension(book, key),
            "releases": _releases(book, key),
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


def overrides_of(grade: Grade) -> dict[str, str]:
    """What the forms that set or remove an override have seen."""
    return {
        f"override:{each.exercise}": (
            "excused" if each.score is None else f"{each.score:g} of {each.max_score:g}"
        )
        + f" ({each.reason})"
        for each in grade.overrides
    }


def overriding(book: ClassBook, key: str, exercise: str) -> AbstractContextManager[None]:
    name = f"override:{exercise}"
    titles = {each.id: each.title for each in book.settings.outline.exercises}
    return forms.guarded(
        lambda: {name: overrides_of(book.grade(key)).get(name, "")},
        {name: f"The override of {titles.get(exercise, 'the whole grade')}"},
        f"override {exercise or 'grade'}:",
        student=key,
    )


def _override(book: ClassBook, key: str) -> str:
    score, exercise = forms.decimal("score", "Score"), forms.text("exercise")
    with overriding(book, key, exercise):
        decisions.override(book, key, score, exercise=exercise, **_signed())
    return "The override is saved."


def excuse(book: ClassBook, key: str) -> str:
    with overriding(book, key, ""):
        decisions.override(book, key, None, **_signed())
    return "The student is excused here."


def _restore(book: ClassBook, key: str) -> str:
    exercise = forms.text("exercise")
    with overriding(book, key, exercise):
        removed = decisions.remove_override(book, key, exercise=exercise, **_signed())
    return "The override is removed." if removed else "That part had no override."


def _extension(book: ClassBook, key: str) -> dict[str, str]:
    zone = book.settings.policy.zone
    return {"deadline": forms.moment_field(book.grade(key).extension, zone), "zone": zone}


def _extend(book: ClassBook, key: str) -> str:
    deadline = forms.moment("deadline", "Deadline")
    labels = {"deadline": "Own deadline", "zone": "The class's time zone"}
    with forms.guarded(partial(_extension, book, key), labels, "extension", student=key):
        if forms.touched("deadline"):
            decisions.extend(book, key, deadline, **_signed())
    return "The extension is saved." if deadline else "The class's deadline applies."


def _releases(book: ClassBook, key: str) -> dict[str, str]:
    decided = (each for each in book.attempts.all([key]) if each.decided)
    said = (f"attempt {each.rank}: {', '.join(each.decided)}" for each in decided)
    return {"releases": "; ".join(said).replace("_", " ")}


def _hold_again(book: ClassBook, key: str) -> str:
    labels = {"releases": "What was released"}
    with forms.guarded(partial(_releases, book, key), labels, "release", student=key):
        decisions.take_back_releases(book, key, by=host().by)
    return "The release is taken back."
