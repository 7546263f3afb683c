"""A Flask application with the staff pages, to which a host adds its own."""

from __future__ import annotations

import mimetypes

from flask import Flask, Response

from grader.report import stylesheet
from grader.web import (
    bank,
    comments,
    dashboard,
    exporting,
    forms,
    grades,
    holds,
    line_comments,
    marking,
    marking_list,
    pages,
    reading,
    settings,
    similarity,
    students,
)
from grader.web.access import Admit

_STAFF_PAGES = (
    bank,
    comments,
    dashboard,
    exporting,
    forms,
    grades,
    holds,
    line_comments,
    marking,
    marking_list,
    reading,
    settings,
    similarity,
    students,
)


def staff_app(secret: str, admit: Admit) -> Flask:
    # Windows's registry may call them plain text, which a browser refuses under `nosniff`.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.secret_key = secret
    app.extensions["admit"] = admit
    app.config["MAX_FORM_PARTS"] = 100
    pages.configure_templates(app)
    app.after_request(_protect)
    app.add_url_rule("/report.css", "report_styles", _report_styles)
    for page in _STAFF_PAGES:
        app.register_blueprint(page.routes)
    return app


def _report_styles() -> Response:
    return Response(stylesheet(), mimetype="text/css", headers={"Cache-Control": "max-age=300"})


def _protect(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", pages.policy())
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A visit's address is for nobody else. With `no-referrer`, forms would lose their Origin.
    response.headers["Referrer-Policy"] = "same-origin"
    return response
