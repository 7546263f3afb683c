"""The verdict on one run of any search, and how a check's verdicts become its failure."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.checking import Failure, Mistake, Student, translator
from searchkit.search import mistakes
from searchkit.search.case import Case, Path, Run
from searchkit.search.evidence import evidence
from searchkit.search.flaws import Flaw, Rule, gravest, returned, unexplored
from searchkit.search.lookups import readings
from searchkit.search.paths import reachable, solvable
from searchkit.search.presentation import label
from searchkit.search.referee import Referee, consult
from searchkit.search.signature import signature_of
from searchlab import Graph

_ = translator(__file__)
# A tie compares the same field of two entries. Unlike types come of some other slip.
_TWO_OF_A_KIND = re.compile(r"not supported between instances of ('(?!NoneType)[^']+') and \1")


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
        self.diagnose = getattr(verdict.run.student, "diagnose", None)


def expect(student: Student, cases: Iterable[Case], drawn: bool = False) -> None:
    """Fail the check unless the search is right in every case. A public check asks for `drawn`."""
    if verdict := gravest(judge(student, case) for case in cases):
        raise SearchFailure(verdict, drawn)


def judge(student: Student, case: Case) -> Verdict:
    signature = signature_of(student)
    if not signature.allows(case):
        return Verdict(Run(case, [], student=student))
    verdict = _judged(student, case)
    return (
        replace(verdict, flaw=signature.worded(verdict.flaw, verdict.run))
        if verdict.flaw
        else verdict
    )


def _judged(student: Student, case: Case) -> Verdict:
    verdict, *others = (
        _held_to_its_path(case.review(student, verdict_on(run)))
        for run in readings(case.run(student))
    )
    verdict = next((other for other in others if _fits_better(other, verdict)), verdict)
    if verdict.mistake is mistakes.CRASHES_WITHOUT_PATH and _crashes_anyway(student, verdict.run):
        return replace(verdict, flaw=verdict.flaw and replace(verdict.flaw, mistake=None))
    return verdict


def _crashes_anyway(student: Student, run: Run) -> bool:
    """Whether it raises the same error once a step to the goal is added."""
    graph = run.problem
    if not isinstance(graph, Graph) or not run.failure:
        return False
    found = reachable(graph)
    last = next((state for state in reversed(run.states) if state in found), graph.start)
    edges = [*graph.edges, (last, min(graph.goals), 1)]
    solved = Graph(edges, graph.start, graph.goals, graph.estimates, graph.two_way)
    failure = replace(run.case, problem=solved).run(student).failure
    return failure is not None and failure.error == run.failure.error


def _fits_better(recorded: Verdict, verdict: Verdict) -> bool:
    """Whether what looked like look-ups makes more sense as expansions."""
    if not verdict.objected or not verdict.flaw:
        return False
    if not recorded.objected or not recorded.flaw:
        return True
    at, other_at = verdict.flaw.at, recorded.flaw.at
    if at is None or (other_at is not None and other_at not in verdict.run.kept):
        return False
    return recorded.flaw.progress > verdict.run.call_number(at)


def _held_to_its_path(verdict: Verdict) -> Verdict:
    """Even where the order is not judged, a path must come from the search's own expansions."""
    run, path = verdict.run, verdict.path
    if not path or (verdict.objected and run.events):
        return verdict
    if (state := run.case.unexplored(run, path)) is None:
        return verdict
    return replace(verdict, flaw=unexplored(state, bool(run.events)), objected=True)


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
    if objection and flaw and flaw.if_wrong:
        return Verdict(run, None, flaw.if_wrong)
    if objection and flaw and flaw.credit:
        # The objection is to the path that was meant, so say first what was really given.
        objection = replace(objection, detail=f"{flaw.detail} {objection.detail}".strip())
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
    if failure.fault == "stopped" and len(run.events) < run.case.budget < len(run.calls):
        detail = _(
            "It was stopped after {count} calls for steps, most of which only went over routes "
            "that it had already found.",
            count=len(run.calls),
        )
        return Flaw(failure.message, detail)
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
    elif said.startswith("TypeError") and _TWO_OF_A_KIND.search(said):
        mistake = mistakes.UNORDERABLE_NODES
    elif said.startswith("AttributeError") and "attribute 'goal'" in said:
        mistake = None if hasattr(run.problem, "goal") else mistakes.ASSUMES_ONE_GOAL
    elif failure.fault == "exception" or (
        failure.fault == "timeout" and not run.case.repeats_states
    ):
        ran_out = not solvable(run.problem) and reachable(run.problem) <= set(run.states)
        hangs = failure.fault == "timeout"
        if ran_out:
            mistake = mistakes.HANGS_WITHOUT_PATH if hangs else mistakes.CRASHES_WITHOUT_PATH
    is_endless = failure.fault in ("stopped", "recursion", "timeout")
    return Flaw(failure.message, detail, mistake, rule="endless" if is_endless else None)
