"""Faults that any search can have. Each is known by two runs that differ in one respect only."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from grader.checking import Student, show, translator
from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.probes import Cause, Probes, always, fault_of, unshrinkable
from searchkit.graphs import has_whole_costs, rescaled, sketch, with_edges
from searchkit.search import Case, Verdict, judge
from searchkit.search.mistakes import START_NOT_TESTED
from searchlab import Graph
from searchlab.problem import State

_ = translator(__file__)
CaseMaker = Callable[[Graph], Case]
# Every search is tried on these, so that the mistakes that the checks name have a small example.
GRAPHS = [
    sketch("SA2 AB BS", "S", A=1, B=1),
    sketch("SA2 AB AC3 GB", S=1, A=1, B=1, C=1),
    sketch("SA2 SB2 AC BC AD3 CG2", S=1, A=1, B=1, C=1, D=1),
]
MISTAKES = (mistakes.PARENT_LOOP, mistakes.KEEPS_STATE_BETWEEN_CALLS, mistakes.ZERO_TAKEN_FOR_NONE)
_BY_COST = (traps.EARLY_GOAL, traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP)
_SCALES = {mistakes.ROUNDS_COSTS: 1 / 16, mistakes.FINITE_INFINITY: traps.HUGE}


def _corridor(states: Sequence[State], two_way: bool = False) -> Graph:
    """With one route only, even random tie-breaks give the same result."""
    edges = [(source, target, 1) for source, target in pairwise(states)]
    return Graph(edges, states[0], states[-1], dict.fromkeys(states[:-1], 1), two_way)


def _cut_off(corridor: Graph) -> Graph:
    return with_edges(corridor, corridor.edges[:-1])


# Not single letters, which a student's own demo may use, and for which set(start) happens to work.
_SHORT, _LONG = ("S1", "A1", "G1"), ("S1", "B1", "A1", "C1", "G1")
_FORK = Graph(
    [("S1", state, 1) for state in ("F1", "G1", "H1")],
    "S1",
    "G1",
    dict.fromkeys(["S1", "F1", "H1"], 1),
)
# What a first call may leave behind shows in the same call, on another route, or with no path.
_TWO_CALLS = [
    (_corridor(_SHORT),) * 2,
    (_corridor(_SHORT), _corridor(_LONG)),
    (_FORK, _cut_off(_corridor(_SHORT))),
]


def unusual_graphs(by_cost: bool) -> list[Graph]:
    """One whose start is 0 and, if costs matter, some with very small and very large ones."""
    scaled = [rescaled(graph, scale) for graph in _BY_COST[1:] for scale in _SCALES.values()]
    return [_corridor(range(3), two_way=True), *scaled * by_cost]


def _said(verdict: Verdict, sentence: str) -> list[Verdict]:
    """As an example, with a sentence that says which other run it is compared with."""
    assert verdict.flaw
    told = verdict.flaw.detail or ("" if verdict.run.failure else verdict.flaw.message)
    detail = f"{told.rstrip('.')}. {sentence}" if told else sentence
    return [replace(verdict, flaw=replace(verdict.flaw, detail=detail))]


def parent_loop(student: Student, make_case: CaseMaker, failed: Sequence[Verdict]) -> Cause:
    def hangs(verdict: Verdict) -> bool:
        return fault_of(verdict) in ("timeout", "memory")

    graphs = [_corridor(_SHORT), _corridor(_SHORT, two_way=True), _corridor(_LONG, two_way=True)]
    for graph in graphs if any(map(hangs, failed)) else ():
        if judge(student, make_case(_cut_off(graph))).run.failure:
            break
        if hangs(verdict := judge(student, make_case(graph))) and verdict.events:
            said = _("It expanded {states}, and never returned. With no path to retrace, it ends.")
            shown = _said(verdict, said.format(states=show(verdict.run.states)))
            return Cause(mistakes.PARENT_LOOP, shown, explains=hangs)
    return Cause(mistakes.PARENT_LOOP, [])


def state_kept_between_calls(student: Student, make_case: CaseMaker) -> Cause:
    """It comes early, since it would mislead every other probe."""

    def after(earlier: Case, case: Case) -> Verdict:
        judge(student, earlier)
        return replace(judge(student, case), after=earlier)

    for earlier, case in (map(make_case, graphs) for graphs in _TWO_CALLS):
        student.restart()
        if (first := judge(student, earlier)).run.failure:
            break
        if not (later := replace(judge(student, case), after=earlier)).flaw:
            continue
        student.restart()
        alone = first if case.problem is earlier.problem else judge(student, case)
        if alone.run.failure:
            break
        student.restart()
        # A search that makes random choices may be wrong now and then, but not time after time.
        again = (after(earlier, case) for _time in range(0 if later.run.failure else 7))
        if all(_differs(each, alone) for each in chain([later], again)):
            shown = _said(later, _("This happens only after an earlier call to your function."))
            return Cause(mistakes.KEEPS_STATE_BETWEEN_CALLS, shown, unshrinkable, explains=always)
    return Cause(mistakes.KEEPS_STATE_BETWEEN_CALLS, [])


def _differs(later: Verdict, alone: Verdict) -> bool:
    # The address of an object changes from one call to the next whatever the search keeps.
    now, first = (re.sub(r"0x[0-9a-fA-F]+", "", show(v.run.value, 5000)) for v in (later, alone))
    return bool(later.flaw) and (not alone.flaw or now != first)


def zero_taken_for_none(student: Student, make_case: CaseMaker, failed: Sequence[Verdict]) -> Cause:
    def has_zero(verdict: Verdict) -> bool:
        return not all(verdict.case.problem.states)

    shown = []
    for two_way in (False, True) if any(map(has_zero, failed)) else ():
        verdict = judge(student, make_case(_corridor(range(3), two_way=two_way)))
        # Numbers may clash with costs in the student's tables, but an empty text cannot.
        others = (make_case(_corridor(each, two_way)) for each in (range(1, 4), ("", "A1", "G1")))
        if verdict.flaw and [bool(judge(student, each).flaw) for each in others] == [False, True]:
            shown += _said(verdict, _("With the states numbered from 1 instead, it is right."))
    return Cause(mistakes.ZERO_TAKEN_FOR_NONE, shown, unshrinkable, has_zero, is_last=False)


def start_not_tested(probes: Probes) -> Cause:
    """The search may crash there, which no check can put down to this mistake."""

    def is_at_goal(verdict: Verdict) -> bool:
        return verdict.case.problem.is_goal(verdict.case.problem.start)

    shown = probes.where() if all(map(is_at_goal, probes.where())) else []
    for each in shown:
        del probes.verdicts[each.case]  # so that no other cause is read into it
    return Cause(START_NOT_TESTED, shown, is_at_goal, is_at_goal, is_last=False)


def sizes_of_cost(probes: Probes, make_case: CaseMaker) -> Iterator[Cause]:
    """Names and ties stay as they are, so the size of the costs is all that differs."""
    if any(has_whole_costs(v.case.problem) and not probes.passes(v.case) for v in probes.where()):
        return
    for mistake, scale in _SCALES.items():
        scaled = [
            make_case(rescaled(each, scale)) for each in _BY_COST if probes.passes(make_case(each))
        ]
        shown = [each for each in probes.on(*scaled) if not probes.passes(each.case)]
        yield Cause(mistake, shown, explains=lambda each: each.flaw and not each.flaw.credit)
