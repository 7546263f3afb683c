"""Where h overestimates, and the wrong formulas that are taken for it."""

from __future__ import annotations

import math

from searchkit.functions import Case
from searchlab import Graph
from searchlab.graph import Edge
from searchlab.problem import State
from searchvault.functions import ANYTHING, AnswerKey, WrongFormula
from searchvault.functions import mistakes as shared
from searchvault.graphs import costs_to_goal

from . import mistakes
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


# Simplest first, since the first that goes wrong is shown.
TRAPS: list[Case] = [
    ([("S", "G", 3)], "G", {"S": 4, "G": 0}),
    ([("S", "G", 3)], "G", {"S": 3, "G": 0}),
    ([("S", "G", 3)], "G", {"S": 2, "G": 0}),
    ([("S", "A", 1), ("A", "G", 1), ("S", "G", 5)], "G", {"S": 3, "A": 1, "G": 0}),
    ([("S", "A", 1), ("A", "G", 4)], "G", {"S": 4, "A": 1, "G": 0}),
    ([("S", "A", 1), ("A", "G", 1)], "G", {"S": 3, "A": 4, "G": 0}),
    ([("S", "G", 5), ("G", "S", 1)], "G", {"S": 3, "G": 0}),
]
EDGE_TRAPS: list[Case] = [
    ([("S", "G", 3)], "G", {"S": 2, "G": 1}),
    ([("S", "G", 3), ("S", "A", 1)], "G", {"S": 4, "A": 9, "G": 0}),
]
KEY = AnswerKey(
    OVERESTIMATES,
    overestimated,
    [
        WrongFormula(mistakes.DEAD_END_MISHANDLED, _unless_dead_end),
        WrongFormula(
            mistakes.GOAL_SKIPPED, lambda e, goal, h: overestimated(e, goal, h | {goal: 0})
        ),
        WrongFormula(shared.EQUALITY_REFUSED, _at_least),
        WrongFormula(shared.CONSISTENCY_FOR_ADMISSIBILITY, _inconsistent),
        WrongFormula(
            mistakes.EDGES_THE_WRONG_WAY, lambda e, *rest: overestimated(_backward(e), *rest)
        ),
        WrongFormula(
            mistakes.EDGES_THE_WRONG_WAY, lambda e, *rest: overestimated(e + _backward(e), *rest)
        ),
        WrongFormula(shared.IGNORES_CHEAPER_ROUTE, _first_route),
    ],
    lambda: TRAPS + EDGE_TRAPS,
)
