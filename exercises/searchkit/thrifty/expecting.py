"""What a check says: this search must be right in these cases."""

from __future__ import annotations

from collections.abc import Iterable

from grader.checking import Student
from searchkit.thrifty.evidence import evidence
from searchkit.thrifty.judging import Case, Verdict, judge
from searchkit.verdicts import FlawFailure, gravest


class CaseFailure(FlawFailure):
    """Keeps the verdict, for the diagnosis to study."""

    def __init__(self, verdict: Verdict, drawn: bool) -> None:
        assert verdict.flaw
        super().__init__(verdict.flaw, lambda: evidence(verdict, drawn))
        self.verdict = verdict


def expect(student: Student, cases: Iterable[Case], drawn: bool = False) -> None:
    if verdict := gravest(judge(student, case) for case in cases):
        raise CaseFailure(verdict, drawn)


def expect_shown(student: Student, *cases: Case) -> None:
    """For a public check: the failing problem is drawn."""
    expect(student, cases, drawn=True)
