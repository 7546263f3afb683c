"""Weighted A* with a chosen tie-break, for exercises that study its results."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any, NamedTuple

from searchlab import Problem
from searchlab.problem import State

# Ranks an entry among those of equal f, from its state, its g and how many came before it.
TieBreak = Callable[[State, float, int], Any]


class WeightedRun(NamedTuple):
    expanded: list[State]
    path: list[State]
    cost: float


def priority(g: float, w: float, h: float) -> float:
    """Rounded, so that a tie on paper is a tie here."""
    return round(g + w * h, 9)


def weighted_run(
    problem: Problem,
    w: float,
    tie_break: TieBreak = lambda state, _g, _age: state,
    reopen: bool = False,
) -> WeightedRun:
    """The problem must have a path."""
    best: dict[State, float] = {problem.start: 0}
    frontier: list[tuple[float, Any, int, float, State, Any]] = [(0, 0, 0, 0, problem.start, None)]
    expanded: list[State] = []
    closed, age = set(), 0
    while True:
        _f, _rank, _age, g, state, trail = heappop(frontier)
        if g > best[state]:
            continue
        trail = (state, trail)
        if problem.is_goal(state):
            path = []
            while trail:
                state, trail = trail
                path.append(state)
            return WeightedRun(expanded, path[::-1], g)
        expanded.append(state)
        closed.add(state)
        for child, step in problem.successors(state):
            cost = g + step
            if child not in best or (cost < best[child] and (reopen or child not in closed)):
                best[child], age = cost, age + 1
                f = priority(cost, w, problem.h(child))
                heappush(frontier, (f, tie_break(child, cost, age), age, cost, child, trail))
