"""Forms. A refused one comes back as it was typed, and none overwrites a change unseen.

Where a page has several forms of one action, each names its own card, as in `restore:astar`.
"""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

import msgspec
from flask import Blueprint, abort, current_app, g, redirect, request, url_for
from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy.exc import DBAPIError
from werkzeug import Response

from grader.errors import GraderError
from grader.report.text import printable
from grader.web.host import Action, Additions, host
from grader.web.pages import page

routes = Blueprint("forms", __name__)
LONGEST_TEXT = 5000
# What a form shows of the gradebook, by name. One that fills a field has that field's name.
Facts = Mapping[str, str]


class Conflict(GraderError):
    """A save that would have overwritten a change that its author had not seen."""


class Caution(str):
    """An action's notice that is shown as a warning, as when a change has no effect."""


def form_page(
    template: str,
    actions: Mapping[str, Action],
    values: Callable[[], Mapping[str, object]],
    added: Additions | None = None,
) -> Response:
    """On a POST, run the action that the form names, and then show what it said."""
    added = added or Additions()
    actions = {**actions, **added.actions}
    status, error = 200, ""
    if request.method == "POST":
        action = actions.get(request.form.get("action", "").partition(":")[0]) or abort(400)
        try:
            said = action()
        except GraderError as refusal:
            if isinstance(refusal.__cause__, DBAPIError):
                raise
            g.has_conflict = isinstance(refusal, Conflict)
            status, error = 409 if g.has_conflict else 400, str(refusal)
        else:
            signed = _notices().dumps([said, "partial" if isinstance(said, Caution) else "passed"])
            query = {**request.args.to_dict(), "said": signed}
            # The action may have given the visit a new token.
            here = url_for(str(request.endpoint), **request.view_args or {})
            return redirect(f"{here}?{urlencode(query)}", 303)
    try:
        notice, tone = ("", "") if error else _notices().loads(request.args.get("said", ""))
    except BadData:
        notice, tone = "", ""
    shown = {"outline": host().book.settings.outline, "error": error, "notice": notice}
    return page(
        added.template or template, status, **{**shown, **values(), **added.values()}, tone=tone
    )


def told(said: str, why_idle: str) -> str:
    """The notice of a save, with the reason if it has no effect."""
    return Caution(f"{said} {why_idle}") if why_idle else said


@contextmanager
def guarded(
    read: Callable[[], Facts],
    labels: Mapping[str, str],
    *logged_as: str,
    student: str | None = None,
) -> Iterator[None]:
    """Decide in one commit, and undo it if it changes facts that are not as the form showed them.

    A save that changes nothing overwrites nothing, so a double click passes. `logged_as` are the
    beginnings of the lines of the audit trail, action then detail, that say who changed them.
    """
    with host().deciding(student):
        before, saw, author = read(), _seen(), ""
        moved = [
            name for name, now in before.items() if _as_sent(now) != _as_sent(saw.get(name, ""))
        ]
        if moved:
            author = last_author(logged_as, student)
        yield
        if moved and read() != before:
            changes = " ".join(
                f"{labels.get(name, name)}: was {_quoted(saw.get(name, ''))}, "
                f"is now {_quoted(before[name])}."
                for name in moved
            )
            raise Conflict(
                f"Not saved: this has changed since you opened it{author}. {changes} "
                "What you typed is kept. Save again if you still want it."
            )


def touched(name: str) -> bool:
    """Whether this field was sent with another value than the form showed."""
    saw = _seen()
    if name not in saw:
        return name in request.form
    return _as_sent(request.form.get(name, "")) != _as_sent(saw[name])


@routes.app_template_global()
def typed(action: str, name: str, otherwise: object) -> object:
    """What was in a field of the form that has just been refused.

    After a conflict, a field that was left alone takes the colleague's value.
    """
    if request.form.get("action") != action or (g.get("has_conflict") and not touched(name)):
        return otherwise
    return request.form.get(name, "")


@routes.app_template_global()
def seen_field(action: str, facts: Facts) -> str:
    """A refused form keeps what its author saw, until a conflict has shown them what changed."""
    is_kept = request.form.get("action") == action and not g.get("has_conflict")
    shown = _seen() if is_kept else {name: _as_sent(fact) for name, fact in facts.items()}
    return msgspec.json.encode(shown).decode()


@routes.app_template_global()
def card_name(action: str) -> str:
    """The name under which pages.js keeps what is typed. It is the same in a later visit."""
    place = [host().by, host().place, host().book.key, request.blueprint, request.view_args, action]
    return hashlib.sha256(ascii(place).encode()).hexdigest()[:20]


def _notices() -> URLSafeSerializer:
    """Signed, so that no link can put its own words on the page."""
    return URLSafeSerializer(str(current_app.secret_key), salt=g.token)


def _seen() -> dict[str, str]:
    try:
        return msgspec.json.decode(request.form.get("seen", ""), type=dict[str, str])
    except msgspec.DecodeError:
        return {}


def _as_sent(fact: str) -> str:
    """A text as it comes back from a page."""
    return printable(fact.replace("\r\n", "\n")).strip()


def _quoted(fact: str) -> str:
    fact = re.sub(r"^(\d{4}-\d\d-\d\d)T(?=\d\d:\d\d$)", r"\1 ", fact)
    return f"“{fact}”" if fact else "none"


def last_author(logged_as: tuple[str, ...], student: str | None) -> str:
    book = host().book
    for event in reversed(book.audit.events(student or "")):
        if f"{event.action} {event.detail}".startswith(logged_as):
            return f", last by {event.by} on {book.settings.policy.local_time(event.at)}"
    return ""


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


def moment_field(value: datetime | None, zone: str) -> str:
    """What a field shows of a time, which is less than is stored."""
    if value is None:
        return ""
    return f"{value.astimezone(ZoneInfo(zone)) if value.tzinfo else value:%Y-%m-%dT%H:%M}"
