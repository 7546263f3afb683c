"""Staff forms. A refused form comes back with its error and everything that was typed."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from datetime import datetime
from urllib.parse import urlencode

from flask import abort, current_app, g, redirect, request
from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy.exc import DBAPIError
from werkzeug import Response

from grader.errors import GraderError
from grader.web.host import Action, Additions, host
from grader.web.pages import page

LONGEST_TEXT = 5000


def form_page(
    template: str,
    actions: Mapping[str, Action],
    values: Callable[[], Mapping[str, object]],
    added: Additions | None = None,
) -> Response:
    """On a POST, run the action that the form names, and then show what it said."""
    added = added or Additions()
    actions = {**actions, **added.actions}
    # Signed, so that no link can put its own words on the page.
    notices, error = URLSafeSerializer(str(current_app.secret_key), salt=g.token), ""
    if request.method == "POST":
        action = actions.get(request.form.get("action", "")) or abort(400)
        try:
            said = notices.dumps(action())
        except GraderError as refusal:
            if isinstance(refusal.__cause__, DBAPIError):
                raise
            error = str(refusal)
        else:
            query = {**request.args.to_dict(), "said": said}
            return redirect(f"{request.script_root}{request.path}?{urlencode(query)}", 303)
    try:
        notice = "" if error else notices.loads(request.args.get("said", ""))
    except BadData:
        notice = ""
    shown = {"outline": host().book.settings.outline, **values(), **added.values()}
    status = 400 if error else 200
    return page(added.template or template, status, error=error, notice=notice, **shown)


def text(name: str) -> str:
    value = request.form.get(name, "").replace("\r\n", "\n").strip()
    if len(value) > LONGEST_TEXT:
        raise GraderError(f"Keep the {name} under {LONGEST_TEXT} characters.")
    return value


def decimal(name: str, label: str) -> float:
    try:
        value = float(text(name).replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise GraderError(f"{label}: write a number.")
    return value


def whole(name: str, label: str, least: int, most: int) -> int:
    value = decimal(name, label)
    if value != int(value) or not least <= value <= most:
        raise GraderError(f"{label}: write a whole number from {least} to {most}.")
    return int(value)


def moment(name: str, label: str) -> datetime | None:
    """None when it is left empty."""
    if not text(name):
        return None
    try:
        value = datetime.fromisoformat(text(name))
    except ValueError:
        value = datetime.min
    if not 2000 <= value.year < 2200:
        raise GraderError(f"{label}: write a date and a time, like 2030-03-04 17:00.")
    if ":" not in text(name):
        raise GraderError(f"{label}: add the time of day.")
    return value
