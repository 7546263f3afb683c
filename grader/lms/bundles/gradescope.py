"""Where Gradescope puts a submission, and how it wants the result."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.classroom.policy import Lateness, Policy
from grader.course.aliases import ids_of
from grader.i18n import translator
from grader.lms.bundles import feedback
from grader.lms.bundles.records import HandIn, Settings, Visibility
from grader.report.disclosure import TOGETHER, disclose, shows_answers
from grader.result import Result

_ = translator(__file__)
STAFF_READ_STDERR = True


class Dates(msgspec.Struct):
    due_date: datetime | None = None


class User(msgspec.Struct):
    """`assignment` holds the dates of a student who has an extension."""

    email: str | None = None
    sid: str | int | None = None
    assignment: Dates | None = None


class Earlier(msgspec.Struct):
    score: float | None = None


class Metadata(msgspec.Struct):
    created_at: datetime | None = None
    assignment: Dates = msgspec.field(default_factory=Dates)
    users: list[User] = []
    previous_submissions: list[Earlier] = []


def hand_in(place: Path, scratch: Path) -> HandIn:
    users = _metadata(place).users
    return HandIn(place / "submission", ids_of(*(x for u in users for x in (u.sid, u.email))))


def output(result: Result, settings: Settings, place: Path | None) -> str:
    metadata = _metadata(place)
    tests, visible = _tests(result, settings)
    # Gradescope hides the total while any test is hidden, so our text must not tell it.
    is_open = settings.visibility == "visible"
    with_score = is_open and all(each.status != "withheld" for each in visible.exercises)
    blocks = feedback.opening(visible, with_score, is_open)
    scores = [each.score for each in metadata.previous_submissions if each.score is not None]
    previous = next(filter(None, reversed(scores)), 0.0)
    # Gradescope requires a number, and counts the latest submission.
    if previous and (result.score is None or result.doubts):
        score = previous
        blocks.append(_("The score shown is that of your previous submission."))
    elif result.score is None:
        score = 0.0
        blocks.append(_("The 0 shown only stands in for a score. Your instructor can replace it."))
    else:
        lateness = _lateness(metadata, settings)
        score = round(result.score - lateness.penalty(result.score), 4)
        if lateness.percent:
            blocks.append(
                _.plural(
                    "Handed in {count} day late, which costs {percent}% of the score.",
                    "Handed in {count} days late, which costs {percent}% of the score.",
                    lateness.days,
                    percent=float(lateness.percent),
                )
            )
    if visible.exercises and not with_score:
        blocks.append(_("Your total, and the checks that are not listed here, show later."))
    document = {
        "score": score,
        "output": feedback.as_html(blocks),
        "output_format": "html",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {
            "status": "held" if result.doubts else result.status,
            "flags": result.flags,
            "isolation": result.isolation,
        },
        "tests": tests,
    }
    return msgspec.json.encode(document).decode()


def _tests(result: Result, settings: Settings) -> tuple[list[dict[str, object]], Result]:
    """Gradescope's tests, and the result that students see before its "Publish" is pressed."""
    whole = disclose(result, "full" if settings.disclosure == "examples" else settings.disclosure)
    if shows_answers(settings.disclosure):
        return [_test(each, settings.visibility) for each in feedback.entries(whole)], whole
    guessed = {each.id: 0.0 for each in result.exercises if any(c.guessable for c in each.checks)}
    visible = replace(disclose(result, settings.disclosure, guessed), grade=whole.grade)
    tests = [
        _test(entry, settings.visibility)
        for entry in feedback.entries(visible)
        if entry.check.status != "withheld"
    ]
    later: Visibility = "hidden" if settings.visibility == "hidden" else "after_published"
    tests += [
        _test(entry, later)
        for entry in feedback.entries(whole)
        if entry.check.guessable or entry.check.name == TOGETHER
    ]
    tests += [
        {
            "name": title,
            "output": feedback.as_html(text),
            "output_format": "html",
            "visibility": later,
        }
        for title, text in feedback.rubrics(whole)
    ]
    return tests, visible


def _test(entry: feedback.Entry, if_hidden: Visibility) -> dict[str, object]:
    return {
        "name": entry.name,
        "name_format": "text",
        "score": entry.check.score,
        "max_score": entry.check.max_score,
        "status": "passed" if entry.check.status == "passed" else "failed",
        "output": feedback.as_html(entry.blocks),
        "output_format": "html",
        "visibility": if_hidden if entry.check.hidden else "visible",
    }


def _metadata(place: Path | None) -> Metadata:
    if place is None or not (file := place / "submission_metadata.json").exists():
        return Metadata()
    return msgspec.json.decode(file.read_bytes(), type=Metadata, strict=False)


def _lateness(metadata: Metadata, settings: Settings) -> Lateness:
    policy = Policy(
        deadline=metadata.assignment.due_date,
        grace_minutes=settings.grace_minutes,
        percent_per_day=settings.percent_per_day,
        cap_percent=settings.cap_percent,
    )
    own = (user.assignment.due_date for user in metadata.users if user.assignment)
    return policy.lateness(metadata.created_at, max(filter(None, own), default=None))
