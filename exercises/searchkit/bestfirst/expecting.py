"""What a check says: this search must be right on these problems."""

from __future__ import annotations

from collections.abc import Iterable

from grader.checking import Failure, Student
from grader.i18n import translator
from searchkit.bestfirst.evidence import evidence
from searchkit.bestfirst.judging import Judged, judge
from searchkit.bestfirst.strategies import Strategy
from searchlab import Problem

_ = translator(__file__)


class SearchFailure(Failure):
    """Keeps the run, for the diagnosis to study."""

    def __init__(self, judged: Judged, drawn: bool = False) -> None:
        assert judged.flaw
        plain = judged.flaw.failure()
        super().__init__(
            plain.message,
            evidence=None if plain.fault == "missing" else evidence(judged, drawn),
            mistake=plain.mistake,
            credit=plain.credit,
            error=plain.error,
            fault=plain.fault,
        )
        self.judged = judged


def expect(student: Student, strategy: Strategy, *problems: Problem) -> None:
    expect_right(student, (judge(student, strategy, problem) for problem in problems))


def expect_shown(student: Student, strategy: Strategy, *problems: Problem) -> None:
    """For a public check: the failing problem is drawn."""
    expect_right(student, (judge(student, strategy, problem) for problem in problems), drawn=True)


def expect_right(student: Student, runs: Iterable[Judged], drawn: bool = False) -> None:
    """A slip of form keeps its partial credit only if every search is otherwise right."""
    misformed = None
    for judged in runs:
        if judged.flaw and not judged.flaw.credit:
            raise SearchFailure(judged, drawn)
        if judged.flaw:
            misformed = misformed or judged
        elif judged.frontier and judged.frontier.repeats:
            student.note(
                _(
                    "Your search asks for some states' successors more than once. That costs "
                    "time, but no points."
                )
            )
    if misformed:
        raise SearchFailure(misformed, drawn)
