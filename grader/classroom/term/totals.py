"""Work out one student's total, or what must be decided before there is one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from grader.classroom.gradebook import Grade
from grader.classroom.term.assignments import Assignment, left_to_decide, share_of
from grader.classroom.term.choosing import Plan, best_plan
from grader.classroom.term.members import Member
from grader.classroom.term.scheme import Scheme


@dataclass(eq=False)
class Standing:
    """A student's term. Assignments go by their index.

    `grades` and `shares` hold what counts, by the slip days spent. `instead` has a word for each
    assignment without a score. There is no `plan` while there is no total.
    """

    member: Member
    slip_days: int
    bonus: Fraction
    grades: dict[int, dict[int, Grade]] = field(default_factory=dict)
    shares: dict[int, dict[int, Fraction]] = field(default_factory=dict)
    instead: dict[int, str] = field(default_factory=dict)
    to_decide: dict[int, str] = field(default_factory=dict)
    plan: Plan | None = None

    @property
    def total(self) -> Fraction | None:
        return self.plan.value + self.bonus if self.plan else None

    @property
    def status(self) -> Literal["final", "so far", "undecided", "excused"]:
        if self.to_decide:
            return "so far" if self.plan else "undecided"
        return "final" if self.plan else "excused"

    @property
    def zeros(self) -> list[int]:
        """The missing work that counts as zero, unless it is dropped."""
        return [index for index, word in self.instead.items() if word == "missing"]


def standing_of(
    member: Member,
    assignments: Sequence[Assignment],
    scheme: Scheme,
    slip_days: int = 0,
    bonus: Fraction = Fraction(0),
    *,
    so_far: bool = False,
) -> Standing:
    standing = Standing(member, slip_days, bonus)
    for index, assignment in enumerate(assignments):
        _add(standing, index, assignment, is_optional=index in scheme.extra_credit)
    plan = (
        best_plan(scheme, standing.shares, slip_days) if so_far or not standing.to_decide else None
    )
    while plan and _meets_unsettled_work(standing, plan):
        plan = best_plan(scheme, standing.shares, slip_days)
    standing.plan = plan if so_far or not standing.to_decide else None
    return standing


def _add(standing: Standing, index: int, assignment: Assignment, *, is_optional: bool) -> None:
    record = standing.member.record(index)
    grades = assignment.grades_by_slip_days(record, standing.slip_days) if record else {}
    status = grades[0].status if grades else "missing"
    if status == "graded":
        standing.grades[index] = grades
        standing.shares[index] = {days: share_of(grade) for days, grade in grades.items()}
    elif status != "missing":
        standing.instead[index] = status
    elif doubt := standing.member.doubts.get(index):
        standing.instead[index], standing.to_decide[index] = "unmatched", doubt
    elif deadline := assignment.still_due(record):
        standing.instead[index], standing.to_decide[index] = "not due", f"not due until {deadline}"
    elif is_optional:
        standing.instead[index] = ""
    else:
        standing.instead[index], standing.shares[index] = "missing", {0: Fraction(0)}
    if grades and (question := left_to_decide(grades[0])):
        standing.to_decide[index] = question


def _meets_unsettled_work(standing: Standing, plan: Plan) -> bool:
    """A slip day can make another attempt the best, and that one may be held or unmarked.

    The question is recorded, and a held attempt is no longer on offer.
    """
    is_withdrawn = False
    for index, days in plan.kept.items():
        grade = standing.grades[index][days] if days else None
        if grade and grade.attempt and (question := left_to_decide(grade)):
            standing.to_decide.setdefault(
                index,
                f"slip days would make attempt {grade.attempt.rank} count, but it is not settled "
                f"({question.removesuffix(': release it')}): set the grade",
            )
            if grade.held:
                del standing.shares[index][days]
                is_withdrawn = True
    return is_withdrawn
