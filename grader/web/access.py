"""Who may open a visit's pages. Every such page belongs to a blueprint made here."""

from __future__ import annotations

import hmac
from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, current_app, g, request

from grader.i18n import translator
from grader.web.host import Host, host
from grader.web.pages import Problem

_ = translator(__file__)
# Given a visit's token and whether the page is for staff, it admits the visitor or raises Problem.
Admit = Callable[[str, bool], Host]
STUDENT = "/class/students/<int(max=2147483647):number>"


def staff_routes(name: str) -> Blueprint:
    return visit_routes(name, staff_only=True)


def visit_routes(name: str, *, staff_only: bool) -> Blueprint:
    routes = Blueprint(name, __name__, url_prefix="/visit/<token>")

    @routes.url_value_preprocessor
    def take_token(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.token = (values or {}).pop("token")

    @routes.url_defaults
    def give_token(_endpoint: str, values: dict[str, Any]) -> None:
        values.setdefault("token", g.get("token"))

    @routes.before_request
    def check() -> None:
        g.host = current_app.extensions["admit"](g.token, staff_only)
        g.csrf = signature(f"csrf {g.token}")
        if request.method == "POST" and not same(request.form.get("csrf", ""), g.csrf):
            raise Problem(403, _("This form did not come from this page. Go back and try again."))

    return routes


def student_numbered(number: int) -> str:
    """The key of the student whom an address names, if they are in the visitor's class."""
    return host().book.students.key_of(number) or abort(404)


def signature(text: str) -> str:
    key = str(current_app.secret_key).encode()
    return hmac.new(key, text.encode(errors="replace"), "sha256").hexdigest()


def same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
