"""Name the mistake in an IDA* from what it does on small probes."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import accumulate

from grader.checking import Failure, Finding, Mistake, Student, translator
from searchkit.depthfirst import Judged, judge_ida_star
from searchkit.depthfirst.thresholds import IDA_STAR
from searchkit.maps import AT_THE_GOAL
from searchlab import Graph
from searchvault.depthfirst import diagnosing, mistakes, traps
from searchvault.depthfirst.diagnosing import both_ways, diagnose_with, graph_of, on_a_tree
from searchvault.probing import Cause

_ = translator(__file__)

SIBLINGS_ADD_UP = Mistake(
    "siblings_add_up",
    _.lazy("A child's g includes the steps to its siblings"),
    _.lazy(
        "Your thresholds are right where each state has one child. With several, the cost of one "
        "step is still in g when the next child is tried."
    ),
    _.lazy("When the search comes back from one child, what should g be again?"),
)

_SIBLINGS = Graph([("S", "A", 3), ("S", "B", 7)], "S", "G")
_PROBES = [
    traps.CORRIDOR,
    *both_ways(traps.TWO_ENDS, traps.EARLY_GOAL, traps.THREE_CUTS, traps.DEEP_CUT),
    *both_ways(traps.SHORTCUT, *traps.DIAMONDS, traps.CROSSING_CYCLE, traps.DEAD_END),
    _SIBLINGS,
    traps.DEEP_FORK,
    traps.HALF_STEPS,
    AT_THE_GOAL,
    traps.FORK,
    *traps.CYCLES,
]
_STEPS = [0, *(cost for _source, _target, cost in traps.CORRIDOR.edges)]
_G = list(accumulate(_STEPS))
_H = [traps.CORRIDOR.h(state) for state in traps.CORRIDOR.states]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    def judge(graph: Graph) -> Judged:
        return judge_ida_star(student, graph)

    probes = map(judge, _PROBES)
    return diagnose_with(student, failures, IDA_STAR, probes, _CAUSES, lambda _, g: judge(g))


def _thresholds_for(f: Callable[[int], float], first: float | None = None) -> list[float]:
    """The corridor's thresholds, if `f(depth)` were the f of each of its states."""
    start = f(0) if first is None else first
    return sorted(set(accumulate(map(f, range(len(_G))), max, initial=start)))


_RIGHT = _thresholds_for(lambda n: _G[n] + _H[n])


def _in_the_corridor(judged: Judged) -> bool:
    return judged.run.problem is traps.CORRIDOR and judged.symptom not in ("", "path")


def _uses(mistake: Mistake, f: Callable[[int], float]) -> Cause[Judged]:
    predicted = (_thresholds_for(f), _thresholds_for(f, _H[0]))
    return Cause(
        mistake, lambda judged: _in_the_corridor(judged) and judged.thresholds in predicted
    )


def _scales_h(judged: Judged) -> bool:
    found = judged.thresholds
    if not _in_the_corridor(judged) or len(found) < 2:
        return False

    def fits(factor: float, first: float | None) -> bool:
        predicted = _thresholds_for(lambda n: _G[n] + factor * _H[n], first)
        return len(predicted) == len(found) and all(map(math.isclose, predicted, found))

    # The second threshold is the f of the start, or of the state after it.
    factors = {found[1] / _H[0], (found[1] - _G[1]) / _H[1]} - {1}
    return any(fits(factor, first) for factor in factors for first in (None, _H[0]))


def _stays_at_the_start(judged: Judged) -> bool:
    stopped = judged.run.failure is not None and judged.run.failure.fault == "stopped"
    return _in_the_corridor(judged) and stopped and set(judged.run.expanded) <= {"S"}


def _wrong_next(judged: Judged) -> bool:
    """To give up while something was cut is to take infinity for the least cut."""
    return judged.symptom in ("next", "gave_up") and on_a_tree(judged)


def _adds_up_siblings(judged: Judged) -> bool:
    return judged.run.problem is _SIBLINGS and judged.thresholds in ([0, 3, 10], [0, 7, 10])


def _misreports(judged: Judged) -> bool:
    """A search that reaches the goal early, and lists what it used, is left to another cause."""
    if not _in_the_corridor(judged) or judged.path is None:
        return False
    return set(judged.thresholds) <= set(_RIGHT) and judged.run.expanded.count("B") > 1


def _remembers_last_iteration(judged: Judged) -> bool:
    """The second iteration finds its way barred by the states of the first."""
    return _in_the_corridor(judged) and judged.symptom == "gave_up" and len(judged.thresholds) > 1


def _never_restarts(judged: Judged) -> bool:
    start = graph_of(judged).start
    return judged.symptom in ("beyond", "skipped") and judged.run.expanded.count(start) == 1


_CAUSES: list[Cause[Judged]] = [
    _uses(mistakes.IGNORES_HEURISTIC, lambda n: _G[n]),
    _uses(mistakes.IGNORES_PATH_COST, lambda n: _H[n]),
    _uses(mistakes.IGNORES_PATH_COST, lambda n: _STEPS[n] + _H[n]),
    _uses(mistakes.HOP_COUNT, lambda n: n + _H[n]),
    _uses(mistakes.HEURISTIC_OF_PARENT, lambda n: _G[n] + _H[max(0, n - 1)]),
    Cause(mistakes.SCALED_HEURISTIC, _scales_h),
    Cause(mistakes.SHARED_VISITED_SET, _remembers_last_iteration),
    diagnosing.NOT_DEPTH_FIRST,
    Cause(mistakes.NOT_DEPTH_FIRST, _never_restarts),
    Cause(mistakes.MISREPORTS_THRESHOLDS, _misreports),
    Cause(mistakes.WRONG_FIRST_THRESHOLD, lambda judged: judged.symptom == "first"),
    Cause(SIBLINGS_ADD_UP, _adds_up_siblings),
    Cause(mistakes.WRONG_NEXT_THRESHOLD, _wrong_next),
    Cause(
        mistakes.GOAL_BEYOND_THRESHOLD, lambda j: j.symptom == "over_threshold" and bool(j.better)
    ),
    Cause(mistakes.THRESHOLD_NEVER_RISES, _stays_at_the_start),
    diagnosing.STUCK,
    diagnosing.LOST_ON_A_TREE,
    diagnosing.SHARED_VISITED_SET,
    diagnosing.NEVER_GIVES_UP,
    diagnosing.NO_CYCLE_CHECK,
]
