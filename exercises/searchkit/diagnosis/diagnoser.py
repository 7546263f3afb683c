"""The steps of every diagnosis: common faults, probes, causes, grouping and shrinking."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from grader.checking import Evidence, Failure, Finding, Mistake, Student
from searchkit.diagnosis import traps
from searchkit.diagnosis.causes import common
from searchkit.diagnosis.other_algorithms import REPEATING, WAYS_TO_BE, by_order, from_both_ends
from searchkit.diagnosis.probes import (
    SIDE_EFFECTS,
    SLOW_FAULTS,
    Cause,
    Probes,
    Test,
    always,
    is_unexplained,
)
from searchkit.diagnosis.shrinking import shrink, sort_key
from searchkit.maps import ONE_STEP
from searchkit.search import Case, Flaw, SearchFailure, Verdict, expect
from searchkit.search import mistakes as one_run
from searchkit.search.evidence import evidence
from searchkit.search.paths import solvable
from searchkit.search.referees.beam import Beam
from searchkit.search.returned import Returned
from searchlab import Graph

_ABOUT_THE_PATH = (
    one_run.REVERSED_PATH,
    one_run.PATH_MISSING_AN_END,
    one_run.WRONG_PARENT,
    one_run.MEETING_TWICE,
    one_run.HALF_REVERSED,
    one_run.FORGETS_BEST_MEETING,
)


@dataclass(frozen=True)
class Diagnoser:
    """The `diagnose` of an exercise.

    `case_makers` turn a graph into an ordinary case, one for each function of the exercise.
    `causes` yields the mistakes to look for in the `probes`. The first that they show is named, so
    a later one need not rule out the earlier ones. `further` has the cases that the causes run
    only when they need them, or that are too large to make an example. `is_fair` says whether a
    graph keeps the statement's promises, other than those that shrinking cannot break.
    `recognise` gives the other algorithm that the answer is, if it certainly is one.
    """

    case_makers: Sequence[common.CaseMaker]
    probes: Sequence[Case]
    causes: Callable[[Probes], Iterator[Cause]]
    further: Sequence[Case] = ()
    is_fair: Callable[[Graph], bool] = lambda graph: True
    recognise: Callable[[Probes, Case], Mistake | None] = by_order

    @cached_property
    def traps(self) -> list[Case]:
        """The cases of the public check that lets a student hear of a mistake before hand-in."""
        make_case = self.case_makers[-1]
        unusual = common.unusual_graphs(by_cost=_weighs_costs(self.probes[0]))
        return [*self.probes, *self.further, *map(make_case, [*common.GRAPHS, *unusual])]

    def expect_none(self, student: Student) -> None:
        """Fails a public check on any of the traps, or on a search that only repeats give away."""
        expect(student, self.traps, drawn=True)
        # Referees forgive repeated expansions, so such a search may pass every other check.
        probes = Probes(student)
        other = by_order(probes, self.case_makers[-1](ONE_STEP))
        if other and other in REPEATING and probes.on_tree:
            flaw = Flaw(str(other.why), test=None)
            raise SearchFailure(Verdict(probes.on_tree.run, flaw=flaw), drawn=False)

    def __call__(self, student: Student, failures: Sequence[Failure]) -> list[Finding]:
        failed = [each for each in failures if isinstance(each, SearchFailure)]
        if all(each.fault in ("missing", "signature") for each in failed):
            return []
        probes = Probes(student)
        # This comes first, since it decides points and the time for a diagnosis may run out.
        if not all_hung(failed):
            probes.other = self.other_algorithm(probes, any(map(_skips_states, failed)))
        findings = list(map(_at_no_cost, self._findings(probes, failed)))
        return self._as_other(probes.other, findings, probes, failed) if probes.other else findings

    def other_algorithm(self, probes: Probes, skips_states: bool) -> Mistake | None:
        """`skips_states` says that a path went through a state that was never expanded."""
        case = self.case_makers[-1](ONE_STEP)
        both_ends = from_both_ends(probes.student, case) if skips_states else None
        return both_ends or self.recognise(probes, case)

    def _as_other(
        self, other: Mistake, findings: list[Finding], probes: Probes, failed: list[SearchFailure]
    ) -> list[Finding]:
        """Puts first the mistake that makes the answer this algorithm, or else the algorithm."""
        ways = {each.id for each in (other, *WAYS_TO_BE.get(other, ()))}
        if first := next((f for f in findings if f.mistake and f.mistake.id in ways), None):
            assert first.mistake
            why = " ".join(dict.fromkeys(map(str, (first.mistake.why, other.why))))
            marked = replace(first.mistake, why=why, other_algorithm=True)
            return [replace(first, mistake=marked), *(f for f in findings if f is not first)]
        # A cause that was looked for in the algorithm asked for would fit this one by chance.
        own: list[Failure] = [each for each in failed if is_unexplained(each.verdict)] or [*failed]
        rest = [f for f in findings if f.mistake in common.MISTAKES or not {*f.failures} & {*own}]
        shown = probes.where(lambda each: each.objected) or probes.where()
        example = partial(self._example, probes.student, shown, always)
        return [Finding(replace(other, other_algorithm=True), own, example), *rest]

    def _findings(self, probes: Probes, failed: list[SearchFailure]) -> list[Finding]:
        student, findings, left, found = probes.student, [], failed, []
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
        if all_hung(failed):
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
        if probes.where(lambda each: each.mistake is one_run.RETURNS_EXPANSION_ORDER):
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


def _at_no_cost(finding: Finding) -> Finding:
    """One run may look like another algorithm, but is too little to take points for."""
    mistake = finding.mistake
    return replace(finding, mistake=mistake and replace(mistake, other_algorithm=False))


def _skips_states(failure: SearchFailure) -> bool:
    run, path = failure.verdict.run, failure.verdict.path
    return bool(run.events and path) and run.case.unexplored(run, path or []) is not None


def all_hung(failed: Sequence[Failure]) -> bool:
    return len(failed) > 3 and all(f.fault in (*SLOW_FAULTS, "exit", "input") for f in failed)


def _weighs_costs(case: Case) -> bool:
    return not case.counts_steps and case.factor < math.inf and not isinstance(case, Beam)


def _drop_snippets(failures: Sequence[Failure]) -> None:
    """For a search that keeps data between calls: on its own, the failed call would go right."""
    for told in filter(None, (failure.evidence for failure in failures)):
        told.snippet = ""


def _grouped(failed: Sequence[Failure], probes: Probes) -> dict[Mistake | None, list[Failure]]:
    """By the mistake that the checks named, the likeliest first."""
    groups: dict[Mistake | None, list[Failure]] = {}
    for failure in failed:
        mistake = None if _fits_by_chance(failure.mistake, probes) else failure.mistake
        if _drops_a_lone_start(failure, probes):
            mistake = one_run.PATH_MISSING_AN_END
        groups.setdefault(mistake, []).append(failure)
    order = sorted(groups, key=lambda each: (each in SIDE_EFFECTS, not each, -len(groups[each])))
    return {mistake: groups[mistake] for mistake in order}


def _drops_a_lone_start(failure: Failure, probes: Probes) -> bool:
    """Where the start is a goal, a path that lacks an end is empty, which reads as no path."""
    result = failure.verdict.run.value if isinstance(failure, SearchFailure) else None
    return (
        failure.mistake is one_run.START_NOT_TESTED
        and isinstance(result, Returned)
        and result.has_empty_list
        and bool(probes.where(lambda each: each.mistake is one_run.PATH_MISSING_AN_END))
    )


def _fits_by_chance(mistake: Mistake | None, probes: Probes) -> bool:
    """A check names a mistake from one run. The other runs may show that it is something else."""

    def is_no_path(each: Verdict) -> bool:
        return each.path is None and not (each.run.failure or each.objected or each.mistake)

    def is_disordered(each: Verdict) -> bool:
        is_order = each.mistake is one_run.RETURNS_EXPANSION_ORDER
        return is_order or (each.objected and each.rule != "worse_path")

    def needs_a_search(each: Verdict) -> bool:
        return solvable(each.case.problem) and each.mistake is not one_run.START_NOT_TESTED

    if mistake in (one_run.CRASHES_WITHOUT_PATH, one_run.HANGS_WITHOUT_PATH):
        alike = probes.where(lambda each: each.mistake is mistake)[:1]
        accidents = probes.where(lambda each: needs_a_search(each) and not each.mistake)
        return any(_accident_of(each) == _accident_of(a) for each in accidents for a in alike)
    if mistake is one_run.START_NOT_TESTED:
        return bool(probes.where(lambda each: each.path is None and needs_a_search(each)))
    if mistake is one_run.WRONG_PARENT and probes.where(is_disordered):
        return True
    if mistake is one_run.RETURNS_EXPANSION_ORDER:
        # ARA*'s earlier rounds give only part of the order.
        return len(probes.where(is_no_path)) > len(probes.where(lambda v: v.mistake is mistake))
    return mistake in _ABOUT_THE_PATH and bool(probes.where(is_no_path))


def _accident_of(verdict: Verdict) -> tuple[object, object] | None:
    failure = verdict.run.failure
    return (failure.fault, failure.error and failure.error.type) if failure else None
