"""The JSON API. static/openapi.json describes it."""

from __future__ import annotations

import secrets
from datetime import datetime, timezone
from difflib import get_close_matches

import sqlalchemy as sa
from flask import Blueprint, Response, g, jsonify, request, url_for

from grader.classroom.gradebook import Attempt, ClassBook, Student, Upload
from grader.classroom.gradebook.withholding import disclosure_for
from grader.course import Assignment
from grader.course.identity import normal_id
from grader.i18n import LANGUAGES, language
from grader.report import disclose
from grader.report.grade import overall_grade
from grader.result import Result
from grader.service import tokens
from grader.service.tables import submissions
from grader.service.web import public
from grader.service.web.current import service
from grader.service.web.uploads import fingerprint, uploaded_file
from grader.web.pages import Problem, report_page

routes = Blueprint("api", __name__, url_prefix="/api/v1")
LONGEST_FIELD = 200


@routes.before_request
def admit() -> None:
    g.scope.enter_context(language("en"))
    if request.endpoint == "api.description":
        return
    given = request.authorization
    token = given.token if given and given.type == "bearer" else None
    g.client = tokens.client_of(service().store, token) if token else None
    if g.client is None:
        raise Problem(401, "Send a valid token as `Authorization: Bearer TOKEN`.")


@routes.get("/openapi.json")
def description() -> Response:
    return public.routes.send_static_file("openapi.json")


@routes.get("/assignments")
def assignments() -> Response:
    listed = [
        {"name": each.name, "title": each.title, "max_score": each.maximum}
        for each in service().assignments.values()
    ]
    return jsonify(assignments=listed)


@routes.post("/submissions")
def submit() -> Response:
    now, store, client = datetime.now(timezone.utc), service().store, g.client.name
    assignment = _assignment(request.form.get("assignment", "").strip())
    student = request.form.get("student", "").strip()
    lang = request.form.get("lang", service().course.language).strip().lower()
    if lang not in LANGUAGES:
        raise Problem(400, f"`lang` is one of: {', '.join(LANGUAGES)}.")
    if len(student) > LONGEST_FIELD or not student.isprintable():
        raise Problem(400, f"`student` is at most {LONGEST_FIELD} printable characters.")
    name, content = uploaded_file()
    key = request.headers.get("Idempotency-Key") or secrets.token_hex(16)
    submission = fingerprint(service().secret, client, key)[:32]
    asked = fingerprint(assignment.name, student, lang, name, content)
    class_key = f"api/{client}/{assignment.name}"
    book = store.find_class(class_key) or store.open_class(
        class_key, service().outline_of(assignment)
    )
    this = sa.select(submissions).filter_by(id=submission)
    with book.changing():
        is_new = store.first(this) is None
        if is_new:
            # A named student's submissions stay together, so that they get one look between them.
            owner = f"id:{normal_id(student)}" if student else submission
            book.students.enrol([Student(owner, student_id=student)])
            upload = Upload(owner, name, content, now, submission, lang=lang)
            attempt = service().accept(book, upload, is_limited=False)
            row = {"id": submission, "client": client, "request": asked}
            place = {"class_id": book.id, "attempt": attempt.id}
            store.upsert(submissions, [row | place], ["id"], keep=True)
        if store.first(this).request != asked:
            raise Problem(409, "This Idempotency-Key was already used for another submission.")
    response = status(submission)
    response.status_code = 202 if is_new else 200
    response.headers["Location"] = url_for(".status", id=submission)
    return response


@routes.get("/submissions/<id>")
def status(id: str) -> Response:
    book, attempt = _own(id)
    student, shown = book.students.find(attempt.student), _shown(book, attempt)
    waiting = "grading" if service().queue.ahead_of(attempt.id) is None else "queued"
    grade = overall_grade(shown) if shown and shown.score is not None else None
    return jsonify(
        id=id,
        assignment=book.settings.outline.assignment,
        student=student.student_id if student else "",
        file=attempt.file,
        submitted_at=attempt.submitted_at and attempt.submitted_at.isoformat(),
        status=("held" if shown.doubts else shown.status) if shown else waiting,
        score=grade.score if grade else None,
        max_score=grade.max_score if grade else book.settings.outline.maximum,
        held=shown.doubts if shown else [],
        so_far=bool(grade and grade.pending),
    )


@routes.get("/submissions/<id>/result")
def result(id: str) -> Response:
    return Response(_disclosed(id).to_json(), mimetype="application/json")


@routes.get("/submissions/<id>/report")
def report(id: str) -> Response:
    return report_page(_disclosed(id))


def _assignment(name: str) -> Assignment:
    known = service().assignments
    if name not in known:
        close = get_close_matches(name[:LONGEST_FIELD], known, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(known)}."
        raise Problem(400, f"`assignment` must name one of the course's assignments. {advice}")
    return known[name]


def _own(submission: str) -> tuple[ClassBook, Attempt]:
    query = sa.select(submissions).filter_by(id=submission, client=g.client.name)
    row = service().store.first(query) if submission.isalnum() else None
    if row is None:
        raise Problem(404, "There is no such submission.")
    book = service().store.book(row.class_id)
    attempt = book.attempts.find(row.attempt)
    assert attempt
    return book, attempt


def _disclosed(submission: str) -> Result:
    shown = _shown(*_own(submission))
    if shown is None:
        raise Problem(409, "This submission is not graded yet. Poll its status first.")
    return shown


def _shown(book: ClassBook, attempt: Attempt) -> Result | None:
    found = book.results.find(attempt.id)
    if found is None or g.client.is_staff:
        return found and disclose(found, "staff")
    withheld = book.grade(attempt.student).withheld.get(attempt.id)
    return disclose(found, disclosure_for(attempt, book.settings.rules, None), withheld)
