"""Why an attempt gives no grade until staff decide."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from grader.classroom.gradebook.records import Attempt, HoldReason, Rules, Student
from grader.classroom.policy import Policy
from grader.course.identity import normal_id
from grader.workers.summary import Summary


def holds(
    student: Student,
    attempt: Attempt,
    earlier: Sequence[Attempt],
    rules: Rules,
    extension: datetime | None,
) -> list[HoldReason]:
    summary = attempt.summary
    if summary is None or not attempt.is_graded:
        return []
    applies: dict[HoldReason, object] = {
        "id_shared": claims_an_id(student, summary)
        and normal_id(summary.declared_student) in rules.shared_ids,
        "draft": attempt.draft,
        "late": _is_late_by_an_unknown_time(attempt, rules.policy, extension),
        "after_publishing": _follows_the_answers(attempt, earlier, rules, extension),
    }
    found = [reason for reason in applies if applies[reason] and reason not in attempt.decided]
    return [*doubts_about_the_file(attempt), *found]


def doubts_about_the_file(attempt: Attempt) -> list[HoldReason]:
    """The holds that the student can end by handing in again."""
    summary = attempt.summary
    return [
        flag
        for flag in (summary.flags if summary else ())
        if flag not in attempt.decided
        and (flag != "id_missing" or (summary and summary.student == ""))
    ]


def claims_an_id(student: Student, summary: Summary) -> bool:
    """Whether personal questions were marked for an id that only the file gives."""
    own = map(normal_id, student.known_as)
    claim = normal_id(summary.declared_student)
    return summary.is_personal and not summary.student and claim not in ("", *own)


def _is_late_by_an_unknown_time(
    attempt: Attempt, policy: Policy, extension: datetime | None
) -> bool:
    if attempt.submitted_at or not (
        policy.deadline and policy.percent_per_day and policy.cap_percent
    ):
        return False
    # It was handed in before it reached the run, which may settle the matter.
    if attempt.added_at and (extension or not attempt.late):
        return policy.lateness(attempt.added_at, extension).days > 0
    return attempt.late


def _follows_the_answers(
    attempt: Attempt, earlier: Sequence[Attempt], rules: Rules, extension: datetime | None
) -> bool:
    """Whether the student's own report could have shown them what to write."""
    published = rules.publication
    if published is None or attempt.id <= published.last_attempt:
        return False
    if attempt.submitted_at and rules.policy.in_utc(attempt.submitted_at) < published.at:
        return False
    arrived = attempt.submitted_at or attempt.added_at
    if extension and (arrived is None or rules.policy.in_utc(arrived) <= extension):
        return False
    return any(map(gives_answers_away, earlier))


def gives_answers_away(attempt: Attempt) -> bool:
    """Whether its published report holds a right answer or a rubric."""
    exercises = attempt.summary.exercises if attempt.summary else []
    has_answers = any(each.guessable or each.written for each in exercises)
    return has_answers and not doubts_about_the_file(attempt)
