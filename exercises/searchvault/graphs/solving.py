"""Exact answers, to compare with and to build instances from."""

from __future__ import annotations

import math
from heapq import heappop, heappush

from searchlab import Graph, Problem, Terrain
from searchlab.problem import State


def optimal_path(problem: Problem) -> list[State] | None:
    """It ignores h, so it holds whatever h is."""
    parents: dict[State, tuple[State, ...]] = {}
    frontier: list[tuple[float, State, tuple[State, ...]]] = [(0, problem.start, ())]
    while frontier:
        g, state, parent = heappop(frontier)
        if state in parents:
            continue
        parents[state] = parent
        if problem.is_goal(state):
            path = [state]
            while parents[path[-1]]:
                path += parents[path[-1]]
            return path[::-1]
        for child, cost in problem.successors(state):
            if child not in parents:
                heappush(frontier, (g + cost, child, (state,)))
    return None


def optimal_cost(problem: Problem) -> float:
    path = optimal_path(problem)
    return problem.cost(path) if path else math.inf


def costs_to_goal(problem: Graph | Terrain) -> dict[State, float]:
    """h* of every state: infinite where no goal can be reached."""
    entering: dict[State, list[tuple[State, float]]] = {state: [] for state in problem.states}
    for state in entering:
        for child, cost in problem.successors(state):
            entering[child].append((state, cost))
    found = dict.fromkeys(entering, math.inf)
    frontier: list[tuple[float, State]] = sorted((0, s) for s in entering if problem.is_goal(s))
    while frontier:
        distance, state = heappop(frontier)
        if found[state] == math.inf:
            found[state] = distance
            for source, cost in entering[state]:
                heappush(frontier, (distance + cost, source))
    return found


def is_admissible(graph: Graph) -> bool:
    return all(0 <= graph.h(state) <= cost for state, cost in costs_to_goal(graph).items())
