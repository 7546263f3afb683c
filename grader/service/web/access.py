"""Who may open a visit's pages. Every such page belongs to a blueprint made here."""

from __future__ import annotations

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, g, request

from grader.classroom.gradebook import ClassBook
from grader.course import Assignment
from grader.i18n import language, translator
from grader.service import visits
from grader.service.lti.launch import digest
from grader.service.web import cookies
from grader.service.web.errors import Problem
from grader.service.web.pages import service

_ = translator(__file__)
VISIT_COOKIE = "visit"


def visit_routes(name: str, *, staff_only: bool) -> Blueprint:
    routes = Blueprint(name, __name__, url_prefix="/visit/<token>")

    @routes.url_value_preprocessor
    def take_token(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.token = (values or {}).pop("token")

    @routes.url_defaults
    def give_token(_endpoint: str, values: dict[str, Any]) -> None:
        values.setdefault("token", g.get("token"))

    @routes.before_request
    def admit() -> None:
        g.visit = _find_visit(g.token)
        g.scope.enter_context(language(visit().lang))
        g.csrf = hmac.new(
            service().secret.encode(), f"csrf {g.token}".encode(), "sha256"
        ).hexdigest()
        if staff_only:
            if not visit().is_staff:
                raise Problem(403, _("This page is for the course's staff."))
            g.scope.enter_context(language("en"))
        if request.method == "POST" and not _same(request.form.get("csrf", ""), g.csrf):
            raise Problem(403, _("This form did not come from this page. Go back and try again."))

    return routes


def visit() -> visits.Visit:
    current: visits.Visit = g.visit
    return current


def class_book() -> ClassBook:
    """The class of the link that was launched: the only one that a visit can reach."""
    link = visit().link
    if link is None or link.class_id is None:
        raise Problem(404, _("Your instructor has not chosen this link's assignment yet."))
    return service().store.book(link.class_id)


def assignment_of(book: ClassBook) -> Assignment:
    if assignment := service().assignments.get(book.settings.outline.assignment):
        return assignment
    raise Problem(404, _("This assignment is no longer part of the course."))


@contextmanager
def deciding(book: ClassBook, student: str | None = None) -> Iterator[None]:
    """A decision and the scores that it changes are one commit."""
    with service().store.changing(book):
        yield
        service().outbox.refresh(book, student)


def _find_visit(token: str) -> visits.Visit:
    found = visits.find(service().store, token)
    if found is None:
        raise Problem(401, _("This page has expired. Open the assignment again from your course."))
    if found.proof:
        is_theirs = _same(digest(cookies.kept(VISIT_COOKIE)), found.proof)
    else:
        # With no cookie the address is the key. At least a pasted or shared one opens nothing.
        is_theirs = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not is_theirs:
        text = _("This page belongs to another window. Open the assignment from your course.")
        raise Problem(401, text)
    return found


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
