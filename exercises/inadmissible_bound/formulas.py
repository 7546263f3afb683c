"""Where h overestimates, and the wrong formulas that are taken for it."""

from __future__ import annotations

import math
from random import Random

from searchkit.functions import Case
from searchkit.functions import mistakes as shared
from searchkit.functions.diagnosing import ANYTHING
from searchlab import Graph
from searchlab.graph import Edge
from searchlab.problem import State
from searchvault.functions import AnswerKey, WrongFormula
from searchvault.graphs import costs_to_goal, random_graph

from . import judge_mistakes
from .judge import OVERESTIMATES, Estimates


def true_costs(edges: list[Edge], goal: State) -> Estimates:
    return costs_to_goal(Graph(edges, goal, goal))


def above(h: Estimates, costs: Estimates) -> list[State]:
    return sorted(state for state in h if h[state] > costs[state])


def overestimated(edges: list[Edge], goal: State, h: Estimates) -> list[State]:
    return above(h, true_costs(edges, goal))


def _backward(edges: list[Edge]) -> list[Edge]:
    return [(target, source, cost) for source, target, cost in edges]


def _at_least(edges: list[Edge], goal: State, h: Estimates) -> list[State]:
    return [state for state, cost in true_costs(edges, goal).items() if h[state] >= cost]


def _inconsistent(edges: list[Edge], goal: State, h: Estimates) -> list[State]:
    return sorted({a for a, b, cost in edges if h[a] > cost + h[b]})


def _unless_dead_end(edges: list[Edge], goal: State, h: Estimates) -> object:
    dead_end = math.inf in true_costs(edges, goal).values()
    return ANYTHING if dead_end else overestimated(edges, goal, h)


def _first_route(edges: list[Edge], goal: State, h: Estimates) -> list[State]:
    costs, queue = dict.fromkeys(h, math.inf) | {goal: 0}, [goal]
    for state in queue:
        for source, target, cost in edges:
            if target == state and source not in queue:
                costs[source] = costs[state] + cost
                queue.append(source)
    return above(h, costs)


def near_the_truth(size: int, seed: int) -> Case:
    """A random graph whose estimates are all close to the true costs. It has no dead end."""
    rng = Random(f"{size} {seed}")
    graph = random_graph(rng, size)
    exact = {state: cost for state, cost in costs_to_goal(graph).items() if cost < math.inf}
    h = {state: cost and max(0, cost + rng.randint(-2, 2)) for state, cost in exact.items()}
    return [edge for edge in graph.edges if edge[1] in exact], graph.goal, h


# Simplest first, since the first that goes wrong is shown.
_PROBES: list[Case] = [
    ([("S", "G", 3)], "G", {"S": 4, "G": 0}),
    ([("S", "G", 3)], "G", {"S": 3, "G": 0}),
    ([("S", "G", 3)], "G", {"S": 2, "G": 0}),
    ([("S", "A", 1), ("A", "G", 1), ("S", "G", 5)], "G", {"S": 3, "A": 1, "G": 0}),
    ([("S", "A", 1), ("A", "G", 4)], "G", {"S": 4, "A": 1, "G": 0}),
    ([("S", "A", 1), ("A", "G", 1)], "G", {"S": 3, "A": 4, "G": 0}),
    ([("S", "G", 5), ("G", "S", 1)], "G", {"S": 3, "G": 0}),
    ([("S", "G", 3)], "G", {"S": 2, "G": 1}),
    ([("S", "G", 3), ("S", "A", 1)], "G", {"S": 4, "A": 9, "G": 0}),
]
KEY = AnswerKey(
    OVERESTIMATES,
    overestimated,
    [
        WrongFormula(judge_mistakes.DEAD_END_MISHANDLED, _unless_dead_end),
        WrongFormula(
            judge_mistakes.GOAL_SKIPPED, lambda e, goal, h: overestimated(e, goal, h | {goal: 0})
        ),
        WrongFormula(shared.EQUALITY_REFUSED, _at_least),
        WrongFormula(shared.CONSISTENCY_FOR_ADMISSIBILITY, _inconsistent),
        WrongFormula(
            judge_mistakes.EDGES_THE_WRONG_WAY, lambda e, *rest: overestimated(_backward(e), *rest)
        ),
        WrongFormula(
            judge_mistakes.EDGES_THE_WRONG_WAY,
            lambda e, *rest: overestimated(e + _backward(e), *rest),
        ),
        WrongFormula(shared.IGNORES_CHEAPER_ROUTE, _first_route),
    ],
    lambda: _PROBES + [near_the_truth(size, seed) for size in (4, 5, 6) for seed in (1, 2)],
)
