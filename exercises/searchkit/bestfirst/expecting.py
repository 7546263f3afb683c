"""What a check says: this search must be right on these problems."""

from __future__ import annotations

from collections.abc import Iterable

from grader.checking import Student, translator
from searchkit.bestfirst.evidence import evidence
from searchkit.bestfirst.judging import Judged, judge
from searchkit.bestfirst.strategies import Strategy
from searchkit.verdicts import FlawFailure, gravest
from searchlab import Problem

_ = translator(__file__)


class SearchFailure(FlawFailure):
    """Keeps the run, for the diagnosis to study."""

    def __init__(self, judged: Judged, drawn: bool = False) -> None:
        assert judged.flaw
        super().__init__(judged.flaw, lambda: evidence(judged, drawn))
        self.judged = judged


def expect(student: Student, strategy: Strategy, *problems: Problem) -> None:
    expect_right(student, (judge(student, strategy, problem) for problem in problems))


def expect_shown(student: Student, strategy: Strategy, *problems: Problem) -> None:
    """For a public check: the failing problem is drawn."""
    expect_right(student, (judge(student, strategy, problem) for problem in problems), drawn=True)


def expect_right(student: Student, runs: Iterable[Judged], drawn: bool = False) -> None:
    if judged := gravest(_noting_repeats(student, run) for run in runs):
        raise SearchFailure(judged, drawn)


def _noting_repeats(student: Student, judged: Judged) -> Judged:
    if not judged.flaw and judged.frontier and judged.frontier.repeats:
        student.note(
            _(
                "Your search asks for some states' successors more than once. That costs "
                "time, but no points."
            )
        )
    return judged
