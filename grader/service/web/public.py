"""What anyone may read: how to register the tool, its keys, and whether it is up."""

from __future__ import annotations

import logging
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from flask import Blueprint, Response, jsonify

from grader import __version__
from grader.course.records import localized
from grader.errors import GraderError
from grader.service.logs import log, log_exception
from grader.service.lti.grades import COLUMN_SCOPE, SCORE_SCOPE
from grader.service.lti.roster import ROSTER_SCOPE
from grader.service.web.current import service
from grader.service.web.uploads import MEGABYTE
from grader.web.pages import page

routes = Blueprint("public", __name__, "static", "/service", "templates")
LEAST_FREE_MB = 100


@routes.get("/")
def welcome() -> Response:
    title = localized(service().course.settings.title)
    return page("welcome.html", title=title, url=service().settings.url)


@routes.get("/health")
def health() -> tuple[Response, int]:
    try:
        waiting = {"queued": service().queue.length(), "undelivered": service().outbox.length()}
    except GraderError:
        log_exception("health_failed")
        return jsonify(status="database unavailable", version=__version__), 503
    for folder in (service().settings.folder, None):
        if not _has_room(folder):
            log("disk_full", logging.ERROR, folder=folder or "temporary")
            return jsonify(status="disk full", version=__version__, **waiting), 503
    return jsonify(status="ok", version=__version__, **waiting), 200


def _has_room(folder: Path | None) -> bool:
    """None is the temporary folder. Writing also finds a quota or a read-only disk."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"trial")
        return shutil.disk_usage(folder or tempfile.gettempdir()).free >= LEAST_FREE_MB * MEGABYTE
    except OSError:
        return False


@routes.get("/lti/jwks.json")
def key_set() -> Response:
    return jsonify(service().keys.key_set())


@routes.get("/lti/canvas.json")
def canvas_configuration() -> Response:
    url, title = service().settings.url, service().course.title
    placements = [
        {"placement": name, "message_type": "LtiDeepLinkingRequest", "selection_height": 640}
        for name in ("assignment_selection", "link_selection")
    ]
    return jsonify(
        title=title,
        custom_fields={"sections": "$com.instructure.User.sectionNames"},
        description="Grades programming assignments, with feedback.",
        oidc_initiation_url=f"{url}/lti/login",
        target_link_uri=f"{url}/lti/launch",
        public_jwk_url=f"{url}/lti/jwks.json",
        scopes=[SCORE_SCOPE, COLUMN_SCOPE, ROSTER_SCOPE],
        extensions=[
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(url).netloc,
                "privacy_level": "public",
                "settings": {"text": title, "placements": placements},
            }
        ],
    )
