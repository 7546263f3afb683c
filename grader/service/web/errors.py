"""Turn any error into a page that says what to do, or into JSON in the API."""

from __future__ import annotations

import logging

from flask import Response, g, jsonify, request, url_for
from werkzeug.exceptions import HTTPException

from grader.errors import GraderError
from grader.i18n import translator
from grader.service.limits import NotAccepted
from grader.service.logs import log, log_exception
from grader.service.lti.launch import KeysUnavailable, Refused
from grader.service.web.current import service
from grader.web.pages import Problem, page

_ = translator(__file__)
SECONDS_AFTER_AN_OUTAGE = 30


def explain(error: Exception) -> Response:
    headers: dict[str, str] = {}
    detail = ""
    if isinstance(error, Refused):
        log("launch_refused", logging.WARNING, cause=str(error))
        status, detail = 502 if isinstance(error, KeysUnavailable) else 400, str(error)
        text = _("We could not sign you in. Open the assignment again from your course.")
    elif isinstance(error, Problem | NotAccepted):
        status, text = error.status, str(error)
        if isinstance(error, NotAccepted) and error.retry_after:
            headers["Retry-After"] = str(error.retry_after)
    elif isinstance(error, HTTPException):
        status = error.code or 500
        text = _standard_text(status)
        headers = {name: value for name, value in error.get_headers() if name == "Allow"}
    else:
        log_exception("request_failed")
        # The gradebook raises GraderError while its database is unreachable or full.
        status = 503 if isinstance(error, GraderError) else 500
        headers["Retry-After"] = str(SECONDS_AFTER_AN_OUTAGE)
        text = _("Something went wrong on our side. Please try again in a moment.")
    if request.path.startswith("/api/"):
        response = jsonify(error=text)
        response.status_code = status
        if status == 401:
            headers["WWW-Authenticate"] = "Bearer"
    else:
        back = url_for("work.home") if g.get("visit") and request.endpoint != "work.home" else ""
        response = page("problem.html", status, text=text, detail=detail, back=back)
    response.headers.update(headers)
    return response


def too_large() -> str:
    return _(
        "This file is larger than {size} MB, so it was not stored. "
        "If it is a notebook, clear its outputs and save it again.",
        size=service().settings.upload_mb,
    )


def _standard_text(status: int) -> str:
    if status == 413:
        return too_large()
    if status == 404:
        return _("There is nothing at this address.")
    return _("This request is not one that the service understands.")
