"""The one place where results and people's decisions become a final grade."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from typing import Literal
from zoneinfo import ZoneInfo

from grader.classroom.gradebook.records import Attempt, Mark, Outline, Override, Policy, Student
from grader.workers.summary import Summary

GradeStatus = Literal["graded", "unreadable", "error", "pending", "missing", "excused"]
Question = tuple[str, str]


@dataclass(frozen=True)
class Grade:
    """`score` is None unless `status` is `graded`. `attempt` is the one that counts.

    `exercises` holds each exercise's score with its marks and override, before any penalty.
    An answer in `unreviewed` is in neither `score` nor `max_score`.
    """

    student: Student
    status: GradeStatus
    score: float | None
    max_score: float
    attempts: Sequence[Attempt] = ()
    attempt: Attempt | None = None
    exercises: dict[str, float] = field(default_factory=dict)
    marks: Sequence[Mark] = ()
    unreviewed: Sequence[Question] = ()
    overrides: Sequence[Override] = ()
    extension: datetime | None = None
    days_late: int = 0
    penalty: float = 0.0

    @property
    def summary(self) -> Summary | None:
        return self.attempt.summary if self.attempt else None

    @property
    def fraction(self) -> float | None:
        if self.score is None:
            return None
        return self.score / self.max_score if self.max_score else 0.0


def final_grade(
    student: Student,
    outline: Outline,
    policy: Policy,
    attempts: Sequence[Attempt],
    marks: Sequence[Mark] = (),
    overrides: Sequence[Override] = (),
    extension: datetime | None = None,
    under_review: Collection[Question] = (),
) -> Grade:
    """`attempts` come oldest first. `under_review` holds the questions whose marking has begun
    in this class: only then does leaving one blank cost its points.
    """
    blank = Grade(
        student, "missing", None, outline.points, attempts, overrides=overrides, extension=extension
    )
    graded = [
        _with_penalty(_score(blank, each, each.summary, marks, under_review), each, policy)
        for each in attempts
        if each.summary and each.summary.status == "graded"
    ]
    if graded and policy.counts == "best":
        grade = max(reversed(graded), key=lambda each: each.fraction or 0.0)
    elif graded:
        grade = graded[-1]
    elif attempts:
        last = attempts[-1]
        grade = replace(
            blank, status=last.summary.status if last.summary else "pending", attempt=last
        )
    else:
        grade = blank
    if whole := next((each for each in overrides if not each.exercise), None):
        return replace(
            grade,
            status="excused" if whole.score is None else "graded",
            score=whole.score,
            max_score=whole.max_score,
            unreviewed=(),
            penalty=0.0,
        )
    return grade


def days_late(submitted_at: datetime | None, policy: Policy, extension: datetime | None) -> int:
    """Periods of 24 hours begun since the deadline; none for work that is within the grace."""
    # The class's deadline can be moved past an extension, which must not then cost its holder.
    deadlines = [in_utc(each, policy.zone) for each in (extension, policy.deadline) if each]
    if submitted_at is None or not deadlines:
        return 0
    delay = in_utc(submitted_at, policy.zone) - max(deadlines)
    if delay <= timedelta(minutes=policy.grace_minutes):
        return 0
    return math.ceil(delay / timedelta(days=1))


def in_utc(moment: datetime, zone: str) -> datetime:
    """A time that names no zone is read in `zone`."""
    aware = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))
    return aware.astimezone(timezone.utc)


def _score(
    blank: Grade,
    attempt: Attempt,
    summary: Summary,
    marks: Sequence[Mark],
    under_review: Collection[Question],
) -> Grade:
    replaced = {each.exercise: each.score or 0.0 for each in blank.overrides}
    by_text = {(mark.exercise, mark.answer, mark.digest): mark for mark in marks}
    score, max_score = summary.score or 0.0, summary.max_score
    exercises, counted, unreviewed = {}, [], []
    for exercise in summary.exercises:
        earned = replaced.get(exercise.id, exercise.score)
        for answer in exercise.written:
            if mark := by_text.get((exercise.id, answer.name, answer.digest)):
                counted.append(mark)
                earned += min(sum(mark.points), answer.max_score)
                max_score += answer.max_score
            elif answer.digest:
                unreviewed.append((exercise.id, answer.name))
            elif (exercise.id, answer.name) in under_review:
                max_score += answer.max_score
        exercises[exercise.id] = round(earned, 4)
        score += earned - exercise.score
    return replace(
        blank,
        status="graded",
        score=round(max(score, 0.0), 4),
        max_score=round(max_score, 4),
        attempt=attempt,
        exercises=exercises,
        marks=counted,
        unreviewed=unreviewed,
    )


def _with_penalty(grade: Grade, attempt: Attempt, policy: Policy) -> Grade:
    days = days_late(attempt.submitted_at, policy, grade.extension)
    if not days or grade.score is None:
        return grade
    penalty = round(grade.score * min(days * policy.percent_per_day, policy.cap_percent) / 100, 4)
    return replace(grade, score=round(grade.score - penalty, 4), days_late=days, penalty=penalty)
