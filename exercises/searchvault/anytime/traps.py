"""Each trap is a graph with a consistent h, and the weights under which one mistake shows.

They hold under every tie-break. Random graphs expose a dropped INCONS list almost never.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from searchkit.anytime import Case
from searchlab import Graph, Problem
from searchvault.graphs import disguises, optimal_cost, traps

Trap = tuple[Graph, Sequence[float]]

# B is expanded before A finds it a cheaper route. The direct road then beats B's old cost, so
# mending parent links is not enough: B must be expanded again.
_LATE_SHORTCUT = Graph(
    [("S", "A", 1), ("S", "B", 6), ("A", "B", 3), ("B", "G", 8), ("S", "G", 13)],
    "S",
    "G",
    {"A": 3},
)
# The same, but the saving has to travel through C and D too.
_LONG_REPAIR = Graph(
    [
        *[("S", "A", 1), ("S", "B", 6), ("A", "B", 3), ("S", "G", 13)],
        *[("B", "C", 1), ("C", "D", 1), ("D", "G", 6)],
    ],
    "S",
    "G",
    {"A": 3},
)
# A looks hopeless under the first weight only.
_WAITING = Graph([("S", "G", 16), ("S", "A", 1), ("A", "G", 6)], "S", "G", {"A": 6})
# A and B lie on no path and have one route each: nothing excuses expanding them again.
_DEAD_ENDS = Graph(
    [("S", "A", 1), ("S", "B", 2), ("S", "G", 9), ("S", "C", 1), ("C", "G", 5)], "S", "G", {"C": 5}
)
# C leaves the second round some work, so B's repeat cannot pass for that round done in advance.
_IMPROVED_DEAD_END = Graph(
    [("S", "A", 1), ("S", "B", 6), ("A", "B", 3), ("S", "G", 13), ("S", "C", 1)],
    "S",
    "G",
    {"A": 3, "C": 5},
)

INCONS: list[Trap] = [(_LATE_SHORTCUT, (3, 1)), (_LONG_REPAIR, (3, 2.5, 1))]
CLOSED_EMPTIED: list[Trap] = [(_LATE_SHORTCUT, (5, 1)), (_LONG_REPAIR, (5, 1))]
NEW_KEYS: list[Trap] = [(_WAITING, (3, 1)), (_WAITING, (5, 2, 1))]
REUSE: list[Trap] = [(_DEAD_ENDS, (3, 2, 1))]
ONCE_A_ROUND: list[Trap] = [(_IMPROVED_DEAD_END, (3, 1))]
BEST_ROUTE: list[Trap] = [
    (graph, (1.25, 1))
    for graph in (
        traps.EARLY_GOAL,
        traps.CHEAPER_ROUTE,
        traps.OVERTAKING,
        traps.DEARER_ROUTE,
        traps.SMALL_STEPS_ADD_UP,
    )
]
KEY_ORDER: list[Trap] = [
    (traps.WORK_LEFT_OVER, (2, 1)),
    (traps.MANY_CHEAP_STEPS, (2, 1)),
    *((traps.balance(2.5, margin, 4), (2.5, 1)) for margin in (-1, 1)),
    (traps.balance(2.5, -1), (2.5, 1)),
    (traps.balance(1, 1), (1,)),
]


def case(problem: Problem, weights: Sequence[float]) -> Case:
    return Case(problem, weights, optimal_cost(problem))


def disguised(rng: Random, built: Sequence[Trap]) -> Iterator[Case]:
    for graph, weights in built:
        yield from (case(each, weights) for each in disguises(rng, graph))
