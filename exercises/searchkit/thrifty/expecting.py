"""What a check says: this search must be right in these cases."""

from __future__ import annotations

from collections.abc import Iterable

from grader.checking import Failure, Student
from searchkit.thrifty.evidence import evidence
from searchkit.thrifty.judging import Case, Verdict, judge


class CaseFailure(Failure):
    """Keeps the verdict, for the diagnosis to study."""

    def __init__(self, verdict: Verdict, drawn: bool) -> None:
        assert verdict.flaw
        plain = verdict.flaw.failure()
        super().__init__(
            plain.message,
            evidence=None if plain.fault == "missing" else evidence(verdict, drawn),
            mistake=plain.mistake,
            credit=plain.credit,
            error=plain.error,
            fault=plain.fault,
        )
        self.verdict = verdict


def expect(student: Student, cases: Iterable[Case], drawn: bool = False) -> None:
    """A slip of form keeps its partial credit only if every search is otherwise right."""
    misformed = None
    for case in cases:
        verdict = judge(student, case)
        if verdict.flaw and not verdict.flaw.credit:
            raise CaseFailure(verdict, drawn)
        if verdict.flaw:
            misformed = misformed or verdict
    if misformed:
        raise CaseFailure(misformed, drawn)


def expect_shown(student: Student, *cases: Case) -> None:
    """For a public check: the failing problem is drawn."""
    expect(student, cases, drawn=True)
