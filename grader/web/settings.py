"""Staff set a class's deadline and late penalty, and which work counts."""

from __future__ import annotations

from functools import cache
from zoneinfo import available_timezones

from flask import request
from werkzeug import Response

from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.gradebook.decisions import LONGEST_GRACE_MINUTES
from grader.classroom.policy import Policy
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host

routes = staff_routes("settings")


@routes.route("/class/settings", methods=["GET", "POST"])
def edit() -> Response:
    book = host().book

    def values() -> dict[str, object]:
        return {
            "policy": book.settings.policy,
            "zones": _zones(),
            "history": book.audit.events(""),
        }

    return forms.form_page(
        "settings.html", {"save": lambda: save(book)}, values, host().add_to_settings()
    )


def save(book: ClassBook) -> str:
    policy = Policy(
        deadline=forms.moment("deadline", "Deadline"),
        zone=forms.text("zone"),
        grace_minutes=forms.whole("grace_minutes", "Grace", 0, LONGEST_GRACE_MINUTES),
        percent_per_day=forms.decimal("percent_per_day", "Penalty for each day"),
        cap_percent=forms.decimal("cap_percent", "Largest penalty"),
        counts="best" if forms.text("counts") == "best" else "latest",
        counts_written="without_written" not in request.form,
    )
    with host().deciding():
        decisions.set_policy(book, policy, by=host().by)
    return "The settings are saved."


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
