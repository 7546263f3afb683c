"""Staff pages about one student: attempts, overrides, extensions and their history."""

from __future__ import annotations

from datetime import datetime, timezone
from functools import partial

from flask import abort, url_for
from msgspec.structs import replace
from werkzeug import Response

from grader.classroom import explanation
from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.grades_csv import adjustments_in_brief
from grader.service import lms_courses
from grader.service.limits import limits_of, upload_status
from grader.service.web import forms, holds, marking
from grader.service.web.access import class_book, deciding, visit, visit_routes
from grader.service.web.errors import Problem
from grader.service.web.pages import download, report_page, service
from grader.service.web.work import numbered

routes = visit_routes("students", staff_only=True)
MOST_EXTRA_ATTEMPTS = 1000


@routes.route("/class/students/<int(max=2147483647):number>", methods=["GET", "POST"])
def student(number: int) -> Response:
    book, key = _enrolled(number)
    actions = {
        "override": _override,
        "excuse": _excuse,
        "restore": _restore,
        "extend": _extend,
        "allow": _allow,
        "release": holds.release,
        "hold": _hold_again,
        "regrade": _regrade,
        "resend": _resend,
        "mark": marking.save_mark,
    }

    def values() -> dict[str, object]:
        grade = book.grade(key)
        return {
            "member": number,
            "grade": grade,
            "told": explanation.standing(grade, book.settings.rules),
            "adjustments": adjustments_in_brief(grade),
            "outline": book.settings.outline,
            "policy": book.settings.policy,
            "uploads": upload_status(book, grade, datetime.now(timezone.utc)),
            "extra": limits_of(book).extra.get(key, 0),
            "parts": {"": "The whole grade"}
            | {each.id: each.title for each in book.settings.outline.exercises},
            "answers": marking.answers_of(book, grade, number),
            "delivery": service().outbox.states(book, key).get(key),
            "history": book.audit.events(key),
        }

    bound = {name: partial(action, book, key) for name, action in actions.items()}
    return forms.form_page("student.html", bound, values)


@routes.get("/class/students/<int(max=2147483647):number>/attempts/<int:rank>")
def report(number: int, rank: int) -> Response:
    book, key = _enrolled(number)
    attempt = numbered(book, key, rank)
    result = book.results.find(attempt.id)
    if result is None:
        raise Problem(404, "This attempt is still waiting to be graded.")
    result = explanation.for_staff(result, attempt, book.grade(key), book.settings.rules)
    return report_page(result, url_for(".student", number=number))


@routes.get("/class/students/<int(max=2147483647):number>/attempts/<int:rank>/file")
def file(number: int, rank: int) -> Response:
    book, key = _enrolled(number)
    attempt = numbered(book, key, rank)
    return download(book.attempts.content(attempt.id) or b"", attempt.file)


def _enrolled(number: int) -> tuple[ClassBook, str]:
    book, member = class_book(), lms_courses.member_of(service().store, visit().site.id, number)
    if member is None or book.students.find(member.sub) is None:
        abort(404)
    return book, member.sub


def _signed() -> dict[str, str]:
    return {"reason": forms.text("reason"), "by": visit().member.mention}


def _override(book: ClassBook, key: str) -> str:
    score = forms.decimal("score", "Score")
    with deciding(book, key):
        decisions.override(book, key, score, exercise=forms.text("exercise"), **_signed())
    return "The override is saved."


def _excuse(book: ClassBook, key: str) -> str:
    with deciding(book, key):
        decisions.override(book, key, None, **_signed())
    return "The student is excused here. Excuse them in the LMS too: LTI has no word for it."


def _restore(book: ClassBook, key: str) -> str:
    with deciding(book, key):
        removed = decisions.remove_override(book, key, exercise=forms.text("exercise"), **_signed())
    return "The override is removed." if removed else "That part had no override."


def _extend(book: ClassBook, key: str) -> str:
    deadline = forms.moment("deadline", "Deadline")
    with deciding(book, key):
        decisions.extend(book, key, deadline, **_signed())
    return "The extension is saved." if deadline else "The class's deadline applies."


def _allow(book: ClassBook, key: str) -> str:
    extra, signed = forms.whole("extra", "Extra attempts", 0, MOST_EXTRA_ATTEMPTS), _signed()
    decisions.require_reason(signed["reason"])
    with service().store.changing(book):
        limits = limits_of(book)
        book.settings.remember("limits", replace(limits, extra={**limits.extra, key: extra}))
        book.audit.log(signed["by"], key, "attempts", f"{extra} extra", signed["reason"])
    return "The extra attempts are saved."


def _hold_again(book: ClassBook, key: str) -> str:
    with deciding(book, key):
        decisions.take_back_releases(book, key, by=visit().member.mention)
    return "The release is taken back."


def _regrade(book: ClassBook, key: str) -> str:
    count = service().regrade(book, key, visit().member.mention)
    return f"Attempts queued for regrading: {count}."


def _resend(book: ClassBook, key: str) -> str:
    queued = service().outbox.resend(book, key)
    return "The score is queued for sending." if queued else "There is no score to send."
