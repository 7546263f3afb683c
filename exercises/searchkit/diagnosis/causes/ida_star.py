"""The causes of a wrong IDA*. Most show in the thresholds that it gives for a corridor."""

import math
from collections.abc import Callable, Iterator
from itertools import accumulate

from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.causes import depth_first as shared
from searchkit.diagnosis.causes.depth_first import CORRIDOR, both_ways
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.probes import Cause, Probes, fault_of, unshrinkable
from searchkit.graphs import sketch
from searchkit.search import Verdict
from searchkit.search.referees.ida_star import IdaStar, IdaStarReferee

_SIBLINGS = sketch("SA3 SB7")
_GRAPHS = both_ways(shared.TWO_ENDS, traps.EARLY_GOAL, shared.MANY_CUTS, shared.DEEP_CUT)
_GRAPHS += both_ways(shared.SHORTCUT, *shared.DIAMONDS, shared.CROSSING_CYCLE, shared.DEAD_END)
_GRAPHS += [_SIBLINGS, shared.DEEP_FORK, shared.FORK, *shared.CYCLES]
# Along the corridor, by depth.
_STEP = [0, *(cost for _source, _target, cost in CORRIDOR.edges)]
_G, _H = list(accumulate(_STEP)), [CORRIDOR.h(state) for state in CORRIDOR.states]
_WRONG_F = (
    (mistakes.IGNORES_HEURISTIC, lambda n: _G[n]),
    (mistakes.IGNORES_PATH_COST, lambda n: _H[n]),
    (mistakes.IGNORES_PATH_COST, lambda n: _STEP[n] + _H[n]),
    (mistakes.HOP_COUNT, lambda n: n + _H[n]),
    (mistakes.HEURISTIC_OF_PARENT, lambda n: _G[n] + _H[max(0, n - 1)]),
)


def _thresholds(verdict: Verdict) -> list[float]:
    return verdict.referee.thresholds if isinstance(verdict.referee, IdaStarReferee) else []


def _predicted(f: Callable[[int], float]) -> list[list[float]]:
    """The corridor's thresholds if `f(depth)` were each state's f, from f(0) or from h(start)."""
    values = [f(depth) for depth in range(len(_G))]
    return [sorted(set(accumulate(values, max, initial=first))) for first in (f(0), _H[0])]


def _scales_h(found: list[float]) -> bool:
    # The second threshold is the f of the start, or of the state after it.
    factors = {found[1] / _H[0], (found[1] - _G[1]) / _H[1]} - {1} if len(found) > 1 else ()
    return any(
        len(predicted) == len(found) and all(map(math.isclose, predicted, found))
        for factor in factors
        for predicted in _predicted(lambda n: _G[n] + factor * _H[n])  # noqa: B023
    )


def _causes(probes: Probes) -> Iterator[Cause]:
    corridor = probes.breaks(IdaStar(CORRIDOR))
    found = _thresholds(corridor[0]) if corridor else []
    for mistake, f in _WRONG_F:
        yield Cause(mistake, corridor * (found in _predicted(f)), unshrinkable)
    yield Cause(mistakes.SCALED_HEURISTIC, corridor * _scales_h(found), unshrinkable)
    # The second iteration finds its way barred by the states of the first.
    barred = [v for v in corridor if v.rule == "gave_up" and len(found) > 1]
    yield Cause(mistakes.SHARED_VISITED_SET, barred, unshrinkable)
    yield probes.cause(mistakes.NOT_DEPTH_FIRST, shared.mixes_branches)
    # A search that reaches the goal early, and lists what it used, is left to another cause.
    has_right_values = set(found) <= set(_predicted(lambda n: _G[n] + _H[n])[0])
    in_full = [v for v in corridor if v.path and v.events.count("C") > 1]
    yield Cause(mistakes.MISREPORTS_THRESHOLDS, in_full * has_right_values, unshrinkable)
    yield probes.cause(mistakes.WRONG_FIRST_THRESHOLD, lambda v: v.rule == "first_threshold")
    yield probes.cause(mistakes.SIBLINGS_ADD_UP, _adds_up_siblings)
    yield probes.cause(mistakes.WRONG_NEXT_THRESHOLD, _wrong_next)
    yield probes.cause(
        mistakes.GOAL_TEST_ON_GENERATION, lambda v: v.rule == "over_threshold" and v.shortfall
    )
    stopped = [v for v in probes.on(IdaStar(CORRIDOR)) if fault_of(v) == "stopped"]
    stuck = [v for v in stopped if set(v.events) <= {"S"}]
    yield Cause(mistakes.THRESHOLD_NEVER_RISES, stuck, unshrinkable)
    yield from shared.causes_under_a_bound(probes)


def _wrong_next(verdict: Verdict) -> bool:
    """To give up while something was cut is to take infinity for the least cut."""
    return verdict.rule in ("next_threshold", "gave_up") and shared.on_a_tree(verdict)


def _adds_up_siblings(verdict: Verdict) -> bool:
    return verdict.case.problem is _SIBLINGS and _thresholds(verdict) in ([0, 3, 10], [0, 7, 10])


diagnose = Diagnoser([IdaStar], [*map(IdaStar, [CORRIDOR, *_GRAPHS])], _causes)
