"""What staff can do only in the service. Each action returns what to tell them."""

from __future__ import annotations

from flask import request
from msgspec.structs import replace

from grader.classroom.gradebook import ClassBook, decisions
from grader.errors import GraderError
from grader.service import lms_courses
from grader.service.limits import limits_of
from grader.service.lti.client import PlatformClient
from grader.service.lti.grades import ensure_column
from grader.service.lti.roster import fetch_roster
from grader.service.web.current import service, visit
from grader.web import forms, settings, students
from grader.web.host import host

MOST_UPLOADS = 10_000
MOST_EXTRA_ATTEMPTS = 1000


def save_settings(book: ClassBook) -> str:
    is_limited = bool(forms.text("attempts"))
    with host().deciding():
        said, old = settings.save(book), limits_of(book)
        new = replace(
            old,
            attempts=forms.whole("attempts", "Attempts", 1, MOST_UPLOADS) if is_limited else None,
            uploads_per_hour=forms.whole("uploads_per_hour", "Uploads an hour", 1, MOST_UPLOADS),
            closes_at_deadline="closes_at_deadline" in request.form,
        )
        if new != old:
            book.settings.remember("limits", new)
            late = "refused" if new.closes_at_deadline else "accepted"
            detail = f"Attempts: {new.attempts or 'no limit'}, {new.uploads_per_hour} an hour."
            book.audit.log(host().by, "", "limits", f"{detail} Late uploads are {late}.")
    return said


def allow(book: ClassBook, key: str) -> str:
    extra = forms.whole("extra", "Extra attempts", 0, MOST_EXTRA_ATTEMPTS)
    reason = forms.text("reason")
    decisions.require_reason(reason)
    with service().store.changing(book):
        limits = limits_of(book)
        book.settings.remember("limits", replace(limits, extra={**limits.extra, key: extra}))
        book.audit.log(host().by, key, "attempts", f"{extra} extra", reason)
    return "The extra attempts are saved."


def excuse(book: ClassBook, key: str) -> str:
    return f"{students.excuse(book, key)} Excuse them in the LMS too: LTI has no word for it."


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
