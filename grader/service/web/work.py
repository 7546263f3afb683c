"""A student's pages. Staff have them too, on a trial class whose scores go nowhere.

Attempts are addressed by their number among the visitor's own, so no address names anyone else's.
"""

from __future__ import annotations

import secrets
from datetime import datetime, timezone
from functools import partial

from flask import jsonify, redirect, request, url_for
from msgspec.structs import replace
from werkzeug import Response

from grader.classroom import explanation
from grader.classroom.gradebook import Attempt, ClassBook, Upload
from grader.classroom.gradebook.requests import LONGEST_QUESTION, Requests
from grader.classroom.handing_back import shown_result
from grader.handout.building import archive_name, handout_zip
from grader.i18n import translator
from grader.service.assigning import earlier_classes
from grader.service.limits import NotAccepted, upload_status
from grader.service.web.current import assignment_of, class_book, service, visit
from grader.service.web.errors import too_large
from grader.service.web.uploads import MEGABYTE, fingerprint, uploaded_file
from grader.web.access import visit_routes
from grader.web.forms import form_page
from grader.web.pages import download, page, report_page
from grader.web.students import numbered

_ = translator(__file__)
routes = visit_routes("work", staff_only=False)


@routes.get("/")
def home() -> Response:
    link = visit().link
    if not visit().is_staff:
        return overview()
    is_chosen = link is not None and link.class_id is not None
    return redirect(url_for("dashboard.overview" if is_chosen else "choosing.choose"))


@routes.route("/work", methods=["GET", "POST"])
def overview() -> Response:
    book = _own_book()
    return form_page("work.html", {"ask": partial(_ask, book)}, partial(_standing, book))


def _ask(book: ClassBook) -> str:
    exercise, question = request.form.get("exercise", ""), request.form.get("question", "")
    with book.changing():
        Requests(book).ask(visit().member.sub, exercise, question)
    return _("Your request is sent. The answer will appear on this page.")


def _standing(book: ClassBook) -> dict[str, object]:
    true_grade = book.grade(visit().member.sub)
    grade, rules = true_grade.as_seen, book.settings.rules.in_language(visit().lang)
    result = book.results.find(grade.attempt.id) if grade.attempt and grade.marks else None
    written = {
        (e.id, each.name): each for e in (result.exercises if result else ()) for each in e.written
    }
    return {
        "assignment": assignment_of(book),
        "grade": grade,
        "told": explanation.standing(grade, rules),
        "policy": rules.policy,
        "put_away": [] if grade.attempts else _put_away(),
        "uploads": upload_status(book, grade, datetime.now(timezone.utc)),
        "marked": [(mark, written[mark.exercise, mark.answer]) for mark in grade.marks],
        "upload_mb": service().settings.upload_mb,
        "upload_bytes": service().settings.upload_mb * MEGABYTE,
        "too_large": too_large(),
        "form_key": secrets.token_hex(16),
        "comments": explanation.comments_waiting(book, true_grade),
        "titles": rules.outline.titles,
        "requests": Requests(book).all(visit().member.sub),
        "are_requests_closed": Requests(book).are_closed,
        "longest_request": LONGEST_QUESTION,
    }


def _put_away() -> list[str]:
    """The link's earlier assignments, if the student handed in work for them."""
    link, student = visit().link, visit().member.sub
    assert link
    return [
        book.settings.rules.in_language(visit().lang).outline.title
        for book in earlier_classes(service(), link)
        if book.attempts.all([student])
    ]


@routes.get("/handout")
def handout() -> Response:
    assignment, course = assignment_of(class_book()), service().course
    written_in = course.settings.languages
    lang = visit().lang if visit().lang in written_in else written_in[0]
    content = handout_zip(course, assignment, lang, student=visit().member.student_id)
    return download(content, archive_name(assignment))


@routes.post("/attempts")
def upload() -> Response:
    now, book = datetime.now(timezone.utc), _own_book()
    assignment_of(book)
    try:
        name, content = uploaded_file()
        # A double click or a reload sends the same form again, and must not spend an attempt.
        key = fingerprint(request.form.get("key") or secrets.token_hex(16), name, content)
        sent = Upload(visit().member.sub, name, content, now, key, lang=visit().lang)
        attempt = service().accept(book, sent)
    except NotAccepted as refusal:
        response = page("work.html", refusal.status, error=str(refusal), **_standing(book))
        if refusal.retry_after:
            response.headers["Retry-After"] = str(refusal.retry_after)
        return response
    return redirect(url_for(".report", rank=attempt.rank), 303)


@routes.get("/attempts/<int:rank>")
def report(rank: int) -> Response:
    book = _own_book()
    attempt = numbered(book, visit().member.sub, rank)
    shown = shown_result(book, attempt, book.grade(attempt.student), book.settings.rules)
    if shown is None:
        return page("progress.html", attempt=attempt, progress=_progress(attempt))
    assignment_of(book)
    return report_page(shown, url_for(".overview"))


@routes.get("/attempts/<int:rank>/status")
def status(rank: int) -> Response:
    attempt = numbered(_own_book(), visit().member.sub, rank)
    done = attempt.summary is not None
    return jsonify(done=done, text="" if done else _progress(attempt))


@routes.get("/attempts/<int:rank>/file")
def file(rank: int) -> Response:
    book = _own_book()
    attempt = numbered(book, visit().member.sub, rank)
    return download(book.attempts.content(attempt.id) or b"", attempt.file)


def _own_book() -> ClassBook:
    store, book, student = service().store, class_book(), visit().member.student
    if visit().is_staff:
        key = f"{book.key}/trial"
        book = store.find_class(key) or store.open_class(key, book.settings.outline)
    known = book.students.find(student.key)
    if not known or replace(known, section="") != student:
        book.students.enrol([student])
    return book


def _progress(attempt: Attempt) -> str:
    ahead = service().queue.ahead_of(attempt.id)
    if not ahead:
        return _("Your file is being graded.")
    return _.plural(
        "{count} upload is ahead of yours.", "{count} uploads are ahead of yours.", ahead
    )
