"""Runs of a failing search on cases of our own, and the causes that such runs point to.

No probe is a hidden check's case, even in disguise, so any of them may be shown.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grader.checking import Mistake, Student
from searchkit.diagnosis.orders import Record
from searchkit.search import Case, Referee, Verdict, judge, mistakes
from searchkit.search.signature import signature_of

Test = Callable[[Verdict], object]
SLOW_FAULTS = ("timeout", "memory", "crash")
# Mistakes that a check names, but that often follow from a graver one.
SIDE_EFFECTS = (mistakes.START_NOT_TESTED, mistakes.PATH_WHEN_THERE_IS_NONE)
_MOST_HANGS = 2


def fault_of(verdict: Verdict) -> str | None:
    return verdict.run.failure.fault if verdict.run.failure else None


def is_unexplained(verdict: Verdict) -> bool:
    """Whether a cause may account for it: it is no exception, wrong form or certain mistake."""
    if fault_of(verdict) == "exception" or (verdict.flaw and verdict.flaw.credit):
        return False
    return verdict.objected or verdict.mistake in (None, *SIDE_EFFECTS)


def always(verdict: Verdict) -> bool:
    return True


def unshrinkable(verdict: Verdict) -> bool:
    """For a cause that is known only on its own probe."""
    return False


@dataclass(frozen=True)
class Cause:
    """A mistake, and the runs that show it. If `shown` is empty, the search is clear of it.

    `still_shows` holds its example to the mistake as it shrinks, and `explains` picks the failed
    checks that it accounts for. After a cause that `is_last`, no other is looked for.
    """

    mistake: Mistake
    shown: list[Verdict]
    still_shows: Test = always
    explains: Test = is_unexplained
    is_last: bool = True


class Probes:
    """Each case is run once, when it is first asked about. After two hangs, no more are run."""

    def __init__(self, student: Student) -> None:
        self.student = student
        self.verdicts: dict[Case, Verdict] = {}
        # What was found while looking for another algorithm: a run on a tree, and that algorithm.
        self.on_tree: Record | None = None
        self.other: Mistake | None = None

    def on(self, *cases: Case) -> list[Verdict]:
        for case in filter(signature_of(self.student).allows, cases):
            hangs = sum(fault_of(each) in SLOW_FAULTS for each in self.verdicts.values())
            if case not in self.verdicts and hangs < _MOST_HANGS:
                self.verdicts[case] = judge(self.student, case)
        return [self.verdicts[case] for case in cases if case in self.verdicts]

    def where(self, test: Test = always) -> list[Verdict]:
        """The flawed runs so far that pass the test."""
        return [each for each in self.verdicts.values() if each.flaw and test(each)]

    def cause(self, mistake: Mistake, test: Test) -> Cause:
        """The cause that is shown by whichever flawed runs pass the test."""
        return Cause(mistake, self.where(test), test)

    def passes(self, *cases: Case) -> bool:
        """The search itself is right in these cases, whatever the form of its path."""
        flaws = [verdict.flaw for verdict in self.on(*cases)]
        return len(flaws) == len(cases) and all(flaw is None or flaw.credit for flaw in flaws)

    def breaks(self, case: Case, mistake: Mistake | None = None) -> list[Verdict]:
        """The verdict, if the referee objected, and with this mistake if one is given."""
        return [each for each in self.on(case) if each.objected and mistake in (None, each.mistake)]

    def loops(self, *cases: Case) -> list[Verdict]:
        return [each for each in self.on(*cases) if each.rule == "endless" and each.events]

    def explained_by(
        self, cases: Iterable[Case], referees: Callable[[Case], Iterable[Referee]]
    ) -> list[Verdict]:
        """The runs that break the right order, provided that all keep to these wrong referees."""
        verdicts = self.on(*cases)
        disordered = [each for each in verdicts if each.flaw and each.flaw.at is not None]
        fits = (
            any(not any(map(referee.see, each.events)) for referee in referees(each.case))
            for each in verdicts
        )
        return disordered if disordered and all(fits) else []
