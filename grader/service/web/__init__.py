"""The Flask application."""

from __future__ import annotations

import time
from contextlib import ExitStack

from flask import Flask, Response, g, request

from grader.i18n import language
from grader.service.context import Service
from grader.service.logs import log
from grader.service.web import (
    api,
    choosing,
    classroom,
    errors,
    holds,
    launching,
    marking,
    pages,
    public,
    settings,
    students,
    work,
)
from grader.service.web.uploads import MEGABYTE

# Room for a form's other fields beside the file.
FORM_BYTES = 64 * 1024


def create_app(service: Service) -> Flask:
    app = Flask(__name__)
    app.extensions["service"] = service
    app.config["MAX_CONTENT_LENGTH"] = service.settings.upload_mb * MEGABYTE + FORM_BYTES
    app.config["MAX_FORM_PARTS"] = 100
    pages.configure_templates(app)
    app.before_request(_begin)
    app.after_request(_finish)
    app.teardown_request(lambda _error: g.pop("scope", ExitStack()).close())
    app.register_error_handler(Exception, errors.explain)
    staff_pages = (choosing, classroom, students, holds, marking, settings)
    for part in (public, launching, work, *staff_pages, api):
        app.register_blueprint(part.routes)
    return app


def _begin() -> None:
    g.began = time.monotonic()
    g.scope = ExitStack()
    offered, default = pages.service().languages, pages.service().course.language
    g.scope.enter_context(language(request.accept_languages.best_match(offered, default)))


def _finish(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", pages.policy())
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A visit's address is for nobody else. With `no-referrer`, forms would lose their Origin.
    response.headers["Referrer-Policy"] = "same-origin"
    visit, client = g.get("visit"), g.get("client")
    who = {"member": visit.member.id} if visit else {"client": client.name} if client else {}
    log(
        "request",
        method=request.method,
        route=request.url_rule.rule if request.url_rule else None,
        status=response.status_code,
        ms=round(1000 * (time.monotonic() - g.began)),
        **who,
    )
    return response
