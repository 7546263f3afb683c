"""The Flask application."""

from __future__ import annotations

import time
from contextlib import ExitStack

from flask import Flask, Response, g, request

from grader.classroom.limits import uses_an_attempt
from grader.i18n import language, translator
from grader.service.context import Service
from grader.service.logs import log
from grader.service.web import answering, api, choosing, errors, launching, public, work
from grader.service.web.access import admit
from grader.service.web.current import service as running
from grader.service.web.uploads import MEGABYTE
from grader.web.app import staff_app

# Room for a form's other fields beside the file.
FORM_BYTES = 64 * 1024


def create_app(service: Service) -> Flask:
    app = staff_app(service.secret, admit)
    app.extensions["service"] = service
    app.config["MAX_CONTENT_LENGTH"] = service.settings.upload_mb * MEGABYTE + FORM_BYTES
    app.jinja_env.globals.update(
        _=translator(__file__), uses_an_attempt=uses_an_attempt, has_lms=True
    )
    app.before_request(_begin)
    app.after_request(_log)
    app.teardown_request(lambda _error: g.pop("scope", ExitStack()).close())
    app.register_error_handler(Exception, errors.explain)
    for part in (public, launching, work, answering, choosing, api):
        app.register_blueprint(part.routes)
    return app


def _begin() -> None:
    g.began = time.monotonic()
    g.scope = ExitStack()
    offered, default = running().languages, running().course.language
    g.scope.enter_context(language(request.accept_languages.best_match(offered, default)))


def _log(response: Response) -> Response:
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
