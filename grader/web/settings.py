"""Staff set a class's deadline and late penalty, and which work counts."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request
from msgspec.structs import replace
from werkzeug import Response

from grader.classroom import effects
from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.gradebook.decisions import LONGEST_GRACE_MINUTES
from grader.classroom.policy import Policy
from grader.classroom.sheets import number_text
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host
from grader.web.titles import history_of

routes = staff_routes("settings")
LABELS = {
    "deadline": "Deadline",
    "zone": "Time zone",
    "grace_minutes": "Grace, in minutes",
    "percent_per_day": "Penalty for each day",
    "cap_percent": "Largest penalty",
    "counts": "The attempt that counts",
    "without_written": "Leaving the written questions out",
}


@routes.route("/class/settings", methods=["GET", "POST"])
def edit() -> Response:
    book = host().book

    def values() -> dict[str, object]:
        return {
            "policy": book.settings.policy,
            "fields": _fields(book),
            "zones": _zones(),
            "history": history_of(book, ""),
        }

    return forms.form_page(
        "settings.html", {"save": lambda: save(book)}, values, host().add_to_settings()
    )


def save(
    book: ClassBook,
    more_fields: Callable[[], forms.Facts] = dict,
    more_labels: forms.Facts | None = None,
    save_more: Callable[[], bool] = bool,
) -> str:
    """A host that adds fields to the form saves them in the same commit, with `save_more`."""
    labels = {**LABELS, **(more_labels or {})}
    with forms.guarded(lambda: {**_fields(book), **more_fields()}, labels, "policy", "limits"):
        old, before = book.settings.policy, effects.grades_in_brief(book)
        changed = decisions.set_policy(book, _as_typed(old), by=host().by)
        if not (save_more() or changed):
            return forms.Caution(effects.UNCHANGED)
        after, new = list(book.grades()), book.settings.policy
        if new.counts_written != old.counts_written:
            decisions.keep_written_out(book, not new.counts_written)
    said = f"The settings are saved. {effects.count_moves(before, after)}"
    if new.deadline and new.percent_per_day and (untimed := effects.count_untimed(after)):
        said += f" Students whose work has no time, so no penalty: {untimed}."
    return forms.told(said, effects.idle_policy(old, new, after))


def _fields(book: ClassBook) -> dict[str, str]:
    policy, outline = book.settings.policy, book.settings.outline
    fields = {
        "deadline": forms.moment_field(policy.deadline, policy.zone),
        "zone": policy.zone,
        "grace_minutes": str(policy.grace_minutes),
        "percent_per_day": number_text(policy.percent_per_day),
        "cap_percent": number_text(policy.cap_percent),
        "counts": policy.counts,
    }
    if outline.maximum > outline.points:
        fields["without_written"] = "" if policy.counts_written else "on"
    return fields


def _as_typed(old: Policy) -> Policy:
    """A field that was left alone keeps its exact value, of which the form may show only a part."""
    typed = {
        "deadline": _deadline(old),
        "zone": forms.text("zone"),
        "grace_minutes": forms.whole("grace_minutes", "Grace", 0, LONGEST_GRACE_MINUTES),
        "percent_per_day": forms.decimal("percent_per_day", LABELS["percent_per_day"]),
        "cap_percent": forms.decimal("cap_percent", LABELS["cap_percent"]),
        "counts": "best" if forms.text("counts") == "best" else "latest",
    }
    changes = {name: value for name, value in typed.items() if forms.touched(name)}
    if "zone" in changes:
        changes["deadline"] = typed["deadline"]
    if forms.touched("without_written"):
        changes["counts_written"] = "without_written" not in request.form
    return replace(old, **changes)


def _deadline(old: Policy) -> datetime | None:
    """The time on the clock, which a new zone does not move."""
    if forms.touched("deadline") or old.deadline is None:
        return forms.moment("deadline", "Deadline")
    return old.in_utc(old.deadline).astimezone(ZoneInfo(old.zone)).replace(tzinfo=None)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
