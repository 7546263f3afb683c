"""Whether a student may upload now."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from grader.classroom.gradebook import Attempt, ClassBook, Grade
from grader.classroom.gradebook.holds import gives_answers_away
from grader.classroom.gradebook.withholding import sees_published
from grader.classroom.limits import limits_of, uses_an_attempt
from grader.i18n import translator

_ = translator(__file__)
HOUR = timedelta(hours=1)


class NotAccepted(Exception):
    """An upload that was not stored. The text is for the student."""

    def __init__(self, text: str, status: int, retry_after: int | None = None) -> None:
        super().__init__(text)
        self.status = status
        self.retry_after = retry_after


@dataclass(frozen=True)
class UploadStatus:
    """Where a student stands if they upload now. `allowed` is None if attempts are unlimited."""

    used: int
    allowed: int | None
    is_late: bool
    penalty_percent: float
    refusal: NotAccepted | None


def upload_status(book: ClassBook, grade: Grade, now: datetime) -> UploadStatus:
    limits, rules = limits_of(book), book.settings.rules
    used = sum(map(uses_an_attempt, grade.attempts))
    allowed = limits.attempts and limits.attempts + limits.extra.get(grade.student.key, 0)
    lateness = rules.policy.lateness(now, grade.extension)
    refusal = None
    if lateness.days and limits.closes_at_deadline:
        refusal = NotAccepted(_("The deadline has passed, so uploads are closed."), 403)
    elif sees_published(rules, grade.extension) and any(map(gives_answers_away, grade.attempts)):
        refusal = NotAccepted(_("The right answers are published, so uploads are closed."), 403)
    elif allowed is not None and used >= allowed:
        refusal = NotAccepted(_("You have used all your attempts."), 403)
    elif wait := _seconds_to_wait(grade.attempts, limits.uploads_per_hour, now):
        text = _.plural(
            "You have reached the hourly limit on uploads. Try again in {count} minute.",
            "You have reached the hourly limit on uploads. Try again in {count} minutes.",
            math.ceil(wait / 60),
        )
        refusal = NotAccepted(text, 429, wait)
    return UploadStatus(used, allowed, lateness.days > 0, lateness.percent, refusal)


def _seconds_to_wait(attempts: Sequence[Attempt], per_hour: int, now: datetime) -> int:
    recent = sorted(at for each in attempts if (at := each.submitted_at) and now - at < HOUR)
    if len(recent) < per_hour:
        return 0
    return math.ceil((recent[-per_hour] + HOUR - now).total_seconds())
