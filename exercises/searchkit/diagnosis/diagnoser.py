"""The steps of every diagnosis: common faults, probes, causes, grouping and shrinking."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from grader.checking import Evidence, Failure, Finding, Mistake, Student
from searchkit.diagnosis import traps
from searchkit.diagnosis.causes import common
from searchkit.diagnosis.probes import SIDE_EFFECTS, SLOW_FAULTS, Cause, Probes, Test, always
from searchkit.diagnosis.shrinking import shrink, sort_key
from searchkit.search import Case, SearchFailure, Verdict
from searchkit.search.evidence import evidence
from searchkit.search.mistakes import RETURNS_EXPANSION_ORDER, WRONG_PARENT
from searchkit.search.referees.beam import Beam
from searchlab import Graph


@dataclass(frozen=True)
class Diagnoser:
    """The `diagnose` of an exercise.

    `case_makers` turn a graph into an ordinary case, one for each function of the exercise.
    `causes` yields the mistakes to look for in the `probes`. The first that they show is named, so
    a later one need not rule out the earlier ones. `further` has the cases that the causes run
    only when they need them, or that are too large to make an example. `is_fair` says whether a
    graph keeps the statement's promises, other than those that shrinking cannot break.
    """

    case_makers: Sequence[common.CaseMaker]
    probes: Sequence[Case]
    causes: Callable[[Probes], Iterator[Cause]]
    further: Sequence[Case] = ()
    is_fair: Callable[[Graph], bool] = lambda graph: True

    @cached_property
    def traps(self) -> list[Case]:
        """The cases of the public check that lets a student hear of a mistake before hand-in."""
        make_case = self.case_makers[-1]
        unusual = common.unusual_graphs(by_cost=_weighs_costs(self.probes[0]))
        return [*self.probes, *self.further, *map(make_case, [*common.GRAPHS, *unusual])]

    def __call__(self, student: Student, failures: Sequence[Failure]) -> list[Finding]:
        failed = [each for each in failures if isinstance(each, SearchFailure)]
        if all(each.fault in ("missing", "signature") for each in failed):
            return []
        probes, findings, left, found = Probes(student), [], failed, []
        for cause in (cause for cause in self._causes(probes, failed) if cause.shown):
            if own := [each for each in failed if cause.explains(each.verdict)]:
                example = partial(self._example, student, cause.shown, cause.still_shows)
                findings.append(Finding(cause.mistake, own, example))
                left = [each for each in left if each not in own]
                found.append(cause)
                if cause.shown[0].after:
                    _drop_snippets(own)
            if cause.is_last:
                break
        spare = probes.where(lambda each: not any(cause.explains(each) for cause in found))
        for mistake, group in _grouped(left, probes).items():
            shown = [each for each in spare if each.mistake is mistake]
            findings.append(Finding(mistake, group, partial(self._example, student, shown, always)))
        return findings

    def _causes(self, probes: Probes, failed: Sequence[SearchFailure]) -> Iterator[Cause]:
        verdicts = [each.verdict for each in failed]
        for make_case in self.case_makers:
            yield common.parent_loop(probes.student, make_case, verdicts)
        if len(failed) > 2 and all(f.fault in (*SLOW_FAULTS, "exit", "input") for f in failed):
            return
        for make_case in self.case_makers:
            yield common.state_kept_between_calls(probes.student, make_case)
            yield common.zero_taken_for_none(probes.student, make_case, verdicts)
        probes.on(
            *self.probes,
            *(make_case(graph) for make_case in self.case_makers for graph in common.GRAPHS),
        )
        yield common.start_not_tested(probes)
        # An order of expansion is now and then a path, and would pass for a wrong one.
        if probes.where(lambda each: each.mistake is RETURNS_EXPANSION_ORDER):
            return
        yield from self.causes(probes)
        yield from common.sizes_of_cost(probes, self.case_makers[0])
        # Nothing is named. If no probe has failed either, a general trap may give an example.
        allows_goals = any(not hasattr(each.case.problem, "goal") for each in verdicts)
        for graph in traps.ALL:
            if probes.where():
                break
            if self.is_fair(graph) and (allows_goals or len(graph.goals) == 1):
                probes.on(self.case_makers[0](graph))

    def _example(self, student: Student, shown: list[Verdict], test: Test) -> Evidence | None:
        if not shown:
            return None
        verdict = shrink(student, min(shown, key=sort_key), test, self.is_fair)
        return evidence(verdict, replayed=True)


def _weighs_costs(case: Case) -> bool:
    return not case.counts_steps and case.factor < math.inf and not isinstance(case, Beam)


def _drop_snippets(failures: Sequence[Failure]) -> None:
    """For a search that keeps data between calls: on its own, the failed call would go right."""
    for told in filter(None, (failure.evidence for failure in failures)):
        told.snippet = ""


def _grouped(failed: Sequence[Failure], probes: Probes) -> dict[Mistake | None, list[Failure]]:
    """By the mistake that the checks named, the likeliest first."""
    is_disordered = probes.where(lambda each: each.objected and each.rule != "worse_path")
    is_disordered += probes.where(lambda each: each.mistake is RETURNS_EXPANSION_ORDER)
    groups: dict[Mistake | None, list[Failure]] = {}
    for failure in failed:
        # A search that breaks the order elsewhere, or returns that order, fits here by chance.
        by_chance = is_disordered and failure.mistake is WRONG_PARENT
        groups.setdefault(None if by_chance else failure.mistake, []).append(failure)
    order = sorted(groups, key=lambda each: (each in SIDE_EFFECTS, not each, -len(groups[each])))
    return {mistake: groups[mistake] for mistake in order}
