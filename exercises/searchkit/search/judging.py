"""The verdict on one run of any search, and how a check's verdicts become its failure."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.checking import Failure, Mistake, Student, translator
from searchkit.search import mistakes
from searchkit.search.case import Case, Path, Run
from searchkit.search.evidence import evidence
from searchkit.search.flaws import Flaw, Rule, gravest, returned
from searchkit.search.paths import reachable, solvable
from searchkit.search.presentation import label
from searchkit.search.referee import Referee, consult

_ = translator(__file__)


@dataclass(frozen=True)
class Verdict:
    """`path` is the one that was meant, if any. `referee` stands where it objected, or at the end.

    `objected` says that the flaw is the referee's, and not an accident or an unreadable result.
    """

    run: Run
    path: Path | None = None
    flaw: Flaw | None = None
    referee: Referee | None = None
    objected: bool = False
    # The case that must be run first, for a search that keeps data between calls.
    after: Case | None = None

    @property
    def case(self) -> Case:
        return self.run.case

    @property
    def events(self) -> list[Any]:
        return self.run.events

    @property
    def rule(self) -> Rule | None:
        return self.flaw.rule if self.flaw else None

    @property
    def mistake(self) -> Mistake | None:
        return self.flaw.mistake if self.flaw else None

    @cached_property
    def shortfall(self) -> str:
        """In words, how the result itself is wrong, and not only the way to it."""
        return "" if self.run.failure else self.case.shortfall(self)


class SearchFailure(Failure):
    """Keeps its verdict, for the diagnosis to study."""

    def __init__(self, verdict: Verdict, drawn: bool) -> None:
        assert verdict.flaw
        accident = verdict.run.failure or Failure("")
        super().__init__(
            verdict.flaw.message,
            evidence=None if accident.fault == "missing" else evidence(verdict, drawn),
            mistake=verdict.flaw.mistake,
            credit=verdict.flaw.credit,
            error=accident.error,
            fault=accident.fault,
        )
        self.verdict = verdict


def expect(student: Student, cases: Iterable[Case], drawn: bool = False) -> None:
    """Fail the check unless the search is right in every case. A public check asks for `drawn`."""
    if verdict := gravest(judge(student, case) for case in cases):
        raise SearchFailure(verdict, drawn)


def judge(student: Student, case: Case) -> Verdict:
    return case.review(student, verdict_on(case.run(student)))


def verdict_on(run: Run) -> Verdict:
    if run.failure and run.failure.fault != "exception":
        return Verdict(run, flaw=_accident(run, run.failure))
    path, flaw = (None, _accident(run, run.failure)) if run.failure else run.case.read(run)
    referee, objection = consult(run.case.referees(run), run, path)
    if path is None and flaw and not flaw.credit:
        if referee and not objection:
            return Verdict(run, None, _when_none_was_due(run, flaw), referee)
        # A referee says more about a bare None, but nothing about a result that cannot be read.
        if flaw.rule != "returned_none":
            objection = None
    return Verdict(run, path, objection or flaw, referee, objected=objection is not None)


def _when_none_was_due(run: Run, flaw: Flaw) -> Flaw | None:
    if run.failure:
        crashed = run.events and not flaw.mistake
        return replace(flaw, mistake=mistakes.CRASHES_WITHOUT_PATH) if crashed else flaw
    if not run.case.may_miss_paths:
        return flaw
    if run.value is None:
        return None
    message = _("The rules leave this search with no path, so the answer must be None.")
    return Flaw(message, returned(run.value), mistakes.PATH_WHEN_THERE_IS_NONE)


def _accident(run: Run, failure: Failure) -> Flaw:
    """An exception, a hang or a spent budget, with its mistake where behaviour shows it."""
    said = f"{failure.error.type}: {failure.error.text}" if failure.error else ""
    detail, mistake = said if failure.fault == "exception" else "", None
    if failure.fault in ("stopped", "recursion") and run.states:
        counts = Counter(run.states).most_common(2)
        detail = _(
            "It was stopped after {count} expansions, {times} of them of {state}.",
            count=len(run.states),
            times=counts[0][1],
            state=label(counts[0][0]),
        )
        if len(counts) == 2 and counts[1][1] > 2 and not run.case.repeats_states:
            mistake = mistakes.NO_DUPLICATE_CHECK
    elif said.startswith("TypeError") and "not supported between instances" in said:
        mistake = mistakes.UNORDERABLE_NODES
    elif said.startswith("AttributeError") and "attribute 'goal'" in said:
        mistake = None if hasattr(run.problem, "goal") else mistakes.ASSUMES_ONE_GOAL
    elif failure.fault == "exception" or (
        failure.fault == "timeout" and not run.case.repeats_states
    ):
        ran_out = not solvable(run.problem) and reachable(run.problem) <= set(run.states)
        mistake = mistakes.CRASHES_WITHOUT_PATH if ran_out else None
    is_endless = failure.fault in ("stopped", "recursion", "timeout")
    return Flaw(failure.message, detail, mistake, rule="endless" if is_endless else None)
