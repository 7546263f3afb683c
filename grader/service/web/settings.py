"""Staff set a class's deadline, late penalty and limits on uploads."""

from __future__ import annotations

from functools import cache
from zoneinfo import available_timezones

from flask import request
from msgspec.structs import replace
from werkzeug import Response

from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.gradebook.decisions import LONGEST_GRACE_MINUTES
from grader.classroom.policy import Policy
from grader.service.limits import limits_of
from grader.service.web import forms
from grader.service.web.access import class_book, deciding, visit, visit_routes

routes = visit_routes("settings", staff_only=True)
MOST_UPLOADS = 10_000


@routes.route("/class/settings", methods=["GET", "POST"])
def edit() -> Response:
    book = class_book()

    def values() -> dict[str, object]:
        return {
            "outline": book.settings.outline,
            "policy": book.settings.policy,
            "limits": limits_of(book),
            "zones": _zones(),
            "history": book.audit.events(""),
        }

    return forms.form_page("settings.html", {"save": lambda: _save(book)}, values)


def _save(book: ClassBook) -> str:
    policy = Policy(
        deadline=forms.moment("deadline", "Deadline"),
        zone=forms.text("zone"),
        grace_minutes=forms.whole("grace_minutes", "Grace", 0, LONGEST_GRACE_MINUTES),
        percent_per_day=forms.decimal("percent_per_day", "Penalty for each day"),
        cap_percent=forms.decimal("cap_percent", "Largest penalty"),
        counts="best" if forms.text("counts") == "best" else "latest",
        counts_written="without_written" not in request.form,
    )
    is_limited, by = bool(forms.text("attempts")), visit().member.mention
    with deciding(book):
        old = limits_of(book)
        new = replace(
            old,
            attempts=forms.whole("attempts", "Attempts", 1, MOST_UPLOADS) if is_limited else None,
            uploads_per_hour=forms.whole("uploads_per_hour", "Uploads an hour", 1, MOST_UPLOADS),
            closes_at_deadline="closes_at_deadline" in request.form,
        )
        decisions.set_policy(book, policy, by=by)
        if new != old:
            book.settings.remember("limits", new)
            late = "refused" if new.closes_at_deadline else "accepted"
            detail = f"Attempts: {new.attempts or 'no limit'}, {new.uploads_per_hour} an hour."
            book.audit.log(by, "", "limits", f"{detail} Late uploads are {late}.")
    return "The settings are saved."


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
