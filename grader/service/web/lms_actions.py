"""What staff can do only in the service. Each action returns what to tell them."""

from __future__ import annotations

from datetime import datetime, timezone
from functools import partial

from flask import request
from msgspec.structs import replace

from grader.classroom import effects
from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.limits import limits_of
from grader.errors import GraderError
from grader.service import lms_courses
from grader.service.limits import upload_status
from grader.service.lti.client import PlatformClient
from grader.service.lti.grades import ensure_column
from grader.service.lti.roster import fetch_roster
from grader.service.web.current import service, visit
from grader.web import forms, settings
from grader.web.adjusting import Adjusting
from grader.web.host import host

MOST_UPLOADS = 10_000
MOST_EXTRA_ATTEMPTS = 1000
_LABELS = {
    "attempts": "Attempts",
    "uploads_per_hour": "Uploads an hour",
    "closes_at_deadline": "Refusing uploads after the deadline",
    "extra": "Extra attempts",
}


def limit_fields(book: ClassBook) -> dict[str, str]:
    limits = limits_of(book)
    return {
        "attempts": str(limits.attempts or ""),
        "uploads_per_hour": str(limits.uploads_per_hour),
        "closes_at_deadline": "on" if limits.closes_at_deadline else "",
    }


def save_settings(book: ClassBook) -> str:
    said = settings.save(book, partial(limit_fields, book), _LABELS, partial(_save_limits, book))
    is_idle = limits_of(book).closes_at_deadline and not book.settings.policy.deadline
    return forms.told(said, "Refusing late uploads has no effect without a deadline." * is_idle)


def _save_limits(book: ClassBook) -> bool:
    old, is_limited = limits_of(book), bool(forms.text("attempts"))
    typed = {
        "attempts": forms.whole("attempts", "Attempts", 1, MOST_UPLOADS) if is_limited else None,
        "uploads_per_hour": forms.whole("uploads_per_hour", "Uploads an hour", 1, MOST_UPLOADS),
        "closes_at_deadline": "closes_at_deadline" in request.form,
    }
    new = replace(old, **{name: value for name, value in typed.items() if forms.touched(name)})
    if new != old:
        book.settings.remember("limits", new)
        late = "refused" if new.closes_at_deadline else "accepted"
        detail = f"Attempts: {new.attempts or 'no limit'}, {new.uploads_per_hour} an hour."
        book.audit.log(host().by, "", "limits", f"{detail} Late uploads are {late}.")
    return new != old


def extra_field(book: ClassBook, key: str) -> dict[str, str]:
    return {"extra": str(limits_of(book).extra.get(key) or "")}


def allow(book: ClassBook, key: str) -> str:
    extra = (
        forms.whole("extra", "Extra attempts", 0, MOST_EXTRA_ATTEMPTS) if forms.text("extra") else 0
    )
    reason = forms.text("reason")
    decisions.require_reason(reason)
    with forms.guarded(partial(extra_field, book, key), _LABELS, "attempts", student=key):
        limits = limits_of(book)
        if extra == limits.extra.get(key, 0) or not forms.touched("extra"):
            return forms.Caution(effects.UNCHANGED)
        book.settings.remember("limits", replace(limits, extra={**limits.extra, key: extra}))
        book.audit.log(host().by, key, "attempts", f"{extra} extra", reason)
        uploads = upload_status(book, book.grade(key), datetime.now(timezone.utc))
    said = "The extra attempts are saved."
    if uploads.allowed is None:
        return forms.Caution(f"{said} They have no effect while attempts are unlimited.")
    said += f" The student has used {uploads.used} of {uploads.allowed}."
    if uploads.refusal:
        return forms.Caution(f"{said} They still cannot upload, and read: “{uploads.refusal}”")
    return said


def excuse(book: ClassBook, key: str) -> str:
    said = Adjusting(book, key).excuse()
    return type(said)(f"{said} Excuse them in the LMS too: LTI has no word for it.")


def regrade(book: ClassBook, key: str | None) -> str:
    return f"Attempts queued for regrading: {service().regrade(book, key, host().by)}."


def resend(book: ClassBook, key: str) -> str:
    queued = service().outbox.resend(book, key)
    return "The score is queued for sending." if queued else "There is no score to send."


def take_roster(book: ClassBook) -> str:
    if not visit().site.roster_url:
        raise GraderError("The LMS does not share its roster. Turn on that service for the tool.")
    roster = fetch_roster(_client(), visit().site.roster_url)
    if not roster:
        raise GraderError("The LMS sent an empty roster, so nothing was changed.")
    count = lms_courses.apply_roster(service().store, book, roster, visit().member)
    return f"Students in the roster: {count}."


def create_column(book: ClassBook) -> str:
    link, outline = visit().link, book.settings.outline
    if link is None or not link.columns_url:
        raise GraderError("The LMS does not let the tool create a column.")
    if not link.column_url:
        label, points = link.title or outline.title, book.settings.rules.maximum
        url = ensure_column(_client(), link.columns_url, link.resource, label, points)
        lms_courses.set_column(service().store, link, url)
    return "The LMS has a column for this assignment. Scores are on their way."


def _client() -> PlatformClient:
    return PlatformClient(visit().platform.registration, service().keys)
