"""The staff pages of one run, for whoever has its key.

Other users of the machine can connect, and other sites can make a browser connect. So a visit needs
both its address and its cookie, and both come only from the key. A browser sends a cookie to every
port of a host, but this one only to its visit's path, which no other server knows.
"""

from __future__ import annotations

import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from flask import Blueprint, Flask, g, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from grader.classroom.gradebook import ClassBook
from grader.classroom.run import Run
from grader.course import Course
from grader.errors import GraderError
from grader.report.text import one_line
from grader.similarity.records import Earlier
from grader.web import forms
from grader.web.access import same, signature, staff_routes
from grader.web.app import staff_app
from grader.web.host import Host
from grader.web.local import names
from grader.web.pages import Problem, page

COOKIE = "marker"
LARGEST_FORM_BYTES = 32 * 2**20
LONGEST_NAME = 100
_CLOSED = "Open the address that `grader mark` printed. It changes each time the command starts."


class Site:
    """`names` has each visit's name for the audit trail, by the visit's token."""

    def __init__(
        self, run: Run, by: str, on_change: Callable[[], None], earlier: Sequence[Earlier] = ()
    ) -> None:
        self.earlier = earlier
        self.run = run
        self.key = secrets.token_urlsafe(24)
        self.names: dict[str, str] = {}
        self.on_change = on_change
        self._by = by

    @cached_property
    def course(self) -> Course:
        return Course(Path(self.run.settings.course) if self.run.settings.course else None)

    def app(self) -> Flask:
        app = staff_app(secrets.token_hex(32), self._admit)
        # A site that points a name of its own at this machine is refused by that name.
        app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
        app.config["MAX_CONTENT_LENGTH"] = LARGEST_FORM_BYTES
        app.register_error_handler(Exception, _explain)
        app.after_request(_refuse_frames)
        door = Blueprint("door", __name__, template_folder="templates")
        door.add_url_rule("/", "enter", self._enter)
        naming = staff_routes("naming")
        naming.add_url_rule("/name", "edit", self._rename, methods=["GET", "POST"])
        app.register_blueprint(door)
        app.register_blueprint(naming)
        return app

    def _enter(self) -> Response:
        if not same(request.args.get("key", ""), self.key):
            raise Problem(401, _CLOSED)
        token = secrets.token_urlsafe(24)
        self.names[token] = names.recall(self.run.book, self._by)
        response = redirect(url_for("dashboard.overview", token=token), 303)
        response.set_cookie(
            COOKIE, signature(token), path=f"/visit/{token}/", httponly=True, samesite="Lax"
        )
        return response

    def _admit(self, token: str, _staff_only: bool) -> Host:
        if token not in self.names or not same(request.cookies.get(COOKIE, ""), signature(token)):
            raise Problem(401, _CLOSED)
        return LocalHost(self, token)

    def _rename(self) -> Response:
        def save() -> str:
            name = one_line(forms.text("name"))
            if not 0 < len(name) <= LONGEST_NAME:
                raise GraderError(f"Write a name of at most {LONGEST_NAME} characters.")
            self.names[g.token] = name
            names.remember(self.run.book, self._by, name)
            return f"What you do here is now recorded under the name {name}."

        return forms.form_page("name.html", {"save": save}, dict)


class LocalHost(Host):
    naming_page = "naming.edit"

    def __init__(self, site: Site, token: str) -> None:
        self._site = site
        self.by = site.names[token]
        self.marker = signature(f"marker {token}")[:16]
        self.place = site.run.folder.resolve().name

    @cached_property
    def book(self) -> ClassBook:
        return self._site.run.book

    @property
    def course(self) -> Course:
        return self._site.course

    @contextmanager
    def deciding(self, student: str | None = None) -> Iterator[None]:
        with self.book.changing():
            yield
        self._site.on_change()

    @property
    def links(self) -> list[tuple[str, str]]:
        return [(self.naming_page, f"You: {self.by}")]

    def other_classes(self) -> list[tuple[str, ClassBook | None]]:
        return [(each.name, each.book) for each in self._site.earlier]


def _explain(error: Exception) -> Response:
    if isinstance(error, Problem):
        status, text = error.status, str(error)
    elif isinstance(error, GraderError):
        status, text = 503, str(error)
    elif isinstance(error, HTTPException):
        status, text = error.code or 500, error.description or error.name
    else:
        logging.getLogger(__name__).error("A page failed.", exc_info=error)
        status, text = 500, "This page failed. The terminal that runs `grader mark` shows why."
    if request.url_rule is None and status == 400:  # An unknown host has no addresses to link to.
        return Response(text, status, mimetype="text/plain")
    back = url_for("dashboard.overview") if g.get("host") else ""
    return page("problem.html", status, text=text, detail="", back=back)


def _refuse_frames(response: Response) -> Response:
    response.headers["X-Frame-Options"] = "DENY"
    return response
