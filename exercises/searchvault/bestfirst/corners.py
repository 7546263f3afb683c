"""Mistakes that are known by where they show: on one kind of probe, and on no other."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from grader.checking import Mistake
from searchkit.bestfirst import Judged
from searchkit.paths.mistakes import START_NOT_TESTED
from searchlab import Graph, Problem
from searchvault.bestfirst import mistakes
from searchvault.graphs import traps
from searchvault.graphs.generators import numbered
from searchvault.graphs.retracing import ZERO_TAKEN_FOR_NONE
from searchvault.probing import Cause, V


def _rescaled(scale: float) -> list[Graph]:
    """Names and ties stay as in the plain probes, so the size of the costs is all that differs."""
    return [
        Graph([(a, b, cost * scale) for a, b, cost in graph.edges], graph.start, graph.goals)
        for graph in (traps.EARLY_GOAL, traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP)
    ]


_TINY, _HUGE = _rescaled(1 / 16), _rescaled(traps.HUGE)
COST_PROBES = _TINY + _HUGE
_CORNERS: dict[Mistake, Callable[[Problem], bool]] = {
    START_NOT_TESTED: lambda problem: problem.is_goal(problem.start),
    mistakes.ROUNDS_COSTS: lambda problem: problem in _TINY,
    mistakes.FINITE_INFINITY: lambda problem: problem in _HUGE,
}


def corner_mistake(runs: Sequence[Judged]) -> Mistake | None:
    failed = [judged.run.problem for judged in runs if judged.flaw]
    return next((each for each, at in _CORNERS.items() if failed and all(map(at, failed))), None)


def unusual_probes(judge: Callable[[Graph], V]) -> tuple[list[V], Cause[V] | None]:
    """For a search of another family that is right on every plain probe."""
    for mistake, graph in (
        (None, traps.EARLY_GOAL),
        (ZERO_TAKEN_FOR_NONE, numbered(traps.EARLY_GOAL)),
        (mistakes.FINITE_INFINITY, _HUGE[0]),
    ):
        if (verdict := judge(graph)).flaw:
            return [verdict], Cause(mistake, lambda each: each.flaw is not None)
    return [], None
