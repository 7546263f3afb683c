"""Tell staff what an adjustment did to a grade or, if it can do nothing, why.

Each `idle_` function returns the reason, or nothing if the adjustment is in force.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from grader.classroom.gradebook import ClassBook, Grade
from grader.classroom.grades_csv import grade_in_brief
from grader.classroom.policy import Policy

UNCHANGED = "Nothing changed: it was so already."


def move_in_words(before: Grade, after: Grade) -> str:
    old, new = grade_in_brief(before), grade_in_brief(after)
    return f"The grade stays {new}." if old == new else f"The grade went from {old} to {new}."


def grades_in_brief(book: ClassBook) -> dict[str, str]:
    return {grade.student.key: grade_in_brief(grade) for grade in book.grades()}


def count_moves(before: Mapping[str, str], after: Iterable[Grade]) -> str:
    count = sum(before.get(grade.student.key) != grade_in_brief(grade) for grade in after)
    return f"{count or 'No'} grade{'s' * (count > 1)} moved."


def count_untimed(grades: Iterable[Grade]) -> int:
    return sum(not g.attempt.submitted_at and not g.held for g in grades if g.attempt)


def idle_override(grade: Grade, exercise: str) -> str:
    if not exercise:
        return ""
    scores = {each.id: each.score for each in grade.summary.exercises} if grade.summary else {}
    is_same = any(
        each.exercise == exercise and each.score == scores.get(exercise) for each in grade.overrides
    )
    same = "It has no effect, since the checks give the same score." * is_same
    return idle_beneath(grade) or same


def idle_extension(grade: Grade, policy: Policy) -> str:
    if grade.extension is None:
        return ""
    if policy.deadline is None:
        return "It has no effect on the grade while the class has no deadline."
    if grade.extension <= policy.deadline:
        return "It has no effect, since the class's deadline is no earlier."
    return idle_time(grade, policy)


def idle_time(grade: Grade, policy: Policy) -> str:
    if not (policy.deadline and policy.percent_per_day and policy.cap_percent):
        return "It has no effect on the grade while lateness costs nothing."
    return idle_beneath(grade)


def idle_beneath(grade: Grade) -> str:
    """For anything that an excuse or a whole grade takes the place of."""
    if grade.status == "excused":
        return "It has no effect while the student is excused."
    return "It has no effect while the whole grade is overridden." * grade.is_set_by_staff


def idle_policy(old: Policy, new: Policy, grades: Iterable[Grade]) -> str:
    """Only of what has just been changed."""
    penalty = (new.percent_per_day, new.cap_percent, new.grace_minutes)
    is_changed = penalty != (old.percent_per_day, old.cap_percent, old.grace_minutes)
    if new.deadline is None:
        is_set = is_changed and penalty != (0, 100, 0)
        return "The penalty and the grace have no effect without a deadline." * is_set
    if is_changed and new.percent_per_day and not new.cap_percent:
        return "The penalty has no effect while the largest penalty is 0."
    if new.cap_percent != old.cap_percent and not new.percent_per_day:
        return "The largest penalty has no effect while a day costs nothing."
    overtaken = sum(
        grade.extension <= new.deadline and not (old.deadline and grade.extension <= old.deadline)
        for grade in grades
        if grade.extension
    )
    return f"Extensions that end no later, and so have no effect: {overtaken}." * bool(overtaken)
