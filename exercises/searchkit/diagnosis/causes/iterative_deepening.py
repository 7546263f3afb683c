"""The causes of a wrong depth-limited search, or of a wrong loop around it."""

from collections.abc import Iterator
from functools import partial

from grader.checking import Mistake
from searchkit.diagnosis import mistakes
from searchkit.diagnosis.causes import depth_first as shared
from searchkit.diagnosis.causes.depth_first import CORRIDOR, CYCLES, FORK, both_ways, on_a_tree
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.other_algorithms import by_order
from searchkit.diagnosis.probes import Cause, Probes, unshrinkable
from searchkit.search import Case, Verdict
from searchkit.search.referees.iterative_deepening import DepthLimited, IterativeDeepening

_ROOMY, *_TIGHT = (DepthLimited(CORRIDOR, limit) for limit in (6, 4, 3))
_LIMITED = [
    *((graph, 2) for graph in both_ways(shared.LONG_DEAD_END, shared.UNEVEN)),
    *((graph, 3) for graph in both_ways(shared.SHORTCUT)),
    *((graph, 5) for graph in both_ways(shared.DETOUR, shared.LONG_DETOUR)),
    *((graph, 7) for graph in (FORK, *CYCLES)),
]
_DEEPENED = both_ways(shared.SHORTCUT, shared.LONG_DETOUR, shared.NEAR_AND_FAR)
_DEEPENED += [CORRIDOR, shared.DEEP_FORK, FORK, *CYCLES, shared.long_road(26)]


def _causes(probes: Probes) -> Iterator[Cause]:
    if probes.where(lambda v: v.case == _ROOMY and v.rule == "missed_goal"):
        return
    off_by_one = probes.where(lambda v: v.case in _TIGHT and v.rule in ("missed_goal", "too_long"))
    if off_by_one and any(each.path for each in probes.on(DepthLimited(CORRIDOR, 2))):
        return  # it is off by more
    yield Cause(mistakes.LIMIT_OFF_BY_ONE, off_by_one, unshrinkable)
    if not any(map(shared.backtracks, probes.where(_misses_a_goal))):
        yield probes.cause(mistakes.NO_BACKTRACKING, _misses_a_goal)
    yield probes.cause(mistakes.CUTOFF_TAKEN_FOR_FAILURE, _stops_at_a_cutoff)
    yield probes.cause(mistakes.FAILURE_TAKEN_FOR_CUTOFF, _cuts_nothing)
    yield probes.cause(mistakes.NOT_DEPTH_FIRST, shared.mixes_branches)
    # With no depth_limited to try, only an iteration that goes too deep shows a skipped limit.
    if probes.on(_ROOMY) or probes.where(lambda v: v.rule == "beyond_bound"):
        yield probes.cause(mistakes.SKIPS_LIMITS, _skips_limits)
    yield from shared.causes_under_a_bound(probes)


def _misses_a_goal(verdict: Verdict) -> bool:
    return verdict.rule == "missed_goal" and on_a_tree(verdict)


def _stops_at_a_cutoff(verdict: Verdict) -> bool:
    if isinstance(verdict.case, DepthLimited):
        return verdict.rule == "false_failure" and on_a_tree(verdict)
    return verdict.rule == "returned_none" and len(verdict.events) <= 1


def _cuts_nothing(verdict: Verdict) -> bool:
    return verdict.rule == "false_cutoff" and shared.is_acyclic(verdict.case.problem)


def _skips_limits(verdict: Verdict) -> bool:
    is_too_deep = verdict.rule in ("too_long", "beyond_bound")
    return isinstance(verdict.case, IterativeDeepening) and is_too_deep and on_a_tree(verdict)


def _recognise(probes: Probes, case: Case) -> Mistake | None:
    """A miscounted limit may never be met. That is a slip, though it looks like plain DFS."""
    other = by_order(probes, case)
    if other is not mistakes.IS_DFS or probes.passes(_ROOMY, *_TIGHT):
        return other
    runs = probes.on(*(DepthLimited(CORRIDOR, limit) for limit in (0, 1, 2, 6)))
    return other if all(each.path for each in runs) else None


_PROBES = [*(DepthLimited(*each) for each in _LIMITED), *map(IterativeDeepening, _DEEPENED)]
_MAKERS = (partial(DepthLimited, limit=5), IterativeDeepening)
diagnose = Diagnoser(_MAKERS, [_ROOMY, *_TIGHT, *_PROBES], _causes, recognise=_recognise)
