"""Cases that sit on the edge of each definition. With no `rng`, they are the smallest ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations, product
from random import Random

from searchkit.functions import Case
from searchkit.graphs import sketch
from searchlab import Graph
from searchvault.functions import both_ways
from searchvault.graphs import costs_to_goal, random_graph

from .judge import Estimates

_MAPS = [
    Graph(roads, "S", "G", two_way=True)
    for roads in (
        [("S", "G", 2)],
        [("G", "S", 2)],
        [("S", "A", 2), ("G", "A", 3)],
        [("S", "G", 7), ("S", "A", 2), ("A", "G", 3)],
        [("G", "A", 1), ("G", "B", 3), ("A", "S", 6), ("S", "B", 2)],
        # One pass over the roads, in either order, does not settle every town.
        [("S", "A", 1), ("B", "C", 2), ("C", "G", 1), ("A", "B", 2), ("S", "G", 9), ("G", "A", 8)],
    )
] + [Graph([("G", "B", 2), ("A", "G", 3)], "A", "B", two_way=True)]


_HIDDEN_MAPS = [
    *(
        Graph(sketch(roads).edges, "S", "G", two_way=True)
        for roads in (
            "SA AB2 BC CG3",
            "AS GA4 BA2",
            "SA SG9 BA2 BG3",
            "GA2 BG SB7 AS3 CS",
            "AB DG2 SA2 CD GS15 BC3 GB11",
        )
    ),
    *(random_graph(Random(size), size, "none", two_way=True) for size in (6, 9)),
]


def _maps(rng: Random | None) -> list[Graph]:
    return [each for graph in _HIDDEN_MAPS for each in both_ways(graph, rng)] if rng else _MAPS


def _estimates(graph: Graph) -> Iterator[Estimates]:
    """The true costs, then each town in turn a little too high, and far too low."""
    exact = costs_to_goal(graph)
    step = 1 if all(isinstance(cost, int) for cost in exact.values()) else 0.125
    yield exact
    yield dict.fromkeys(exact, 0)
    for town, cost in exact.items():
        yield exact | {town: cost + step}
        if cost:
            yield exact | {town: 0}
    yield {town: 2 * cost for town, cost in exact.items()}
    yield {town: max(cost - step, 0) for town, cost in exact.items()}


def for_admissibility(rng: Random | None = None) -> list[Case]:
    return [(graph.edges, graph.goal, h) for graph in _maps(rng) for h in _estimates(graph)]


def for_consistency(rng: Random | None = None) -> list[Case]:
    return [(roads, h) for roads, _goal, h in for_admissibility(rng)]


def _heuristics(rng: Random | None) -> list[Estimates]:
    """Every way of being low or high in three towns. Some list the towns in another order."""
    towns = list("ABC") if rng is None else sorted(rng.sample("HIJKLMNPQR", 3))
    levels = [(1, 2), (3, 5), (6, 10)] if rng is None else [(4, 9), (0.5, 0.75), (2, 3.5)]
    found = [dict(zip(towns, values)) for values in product(*levels)]
    return [dict(reversed(h.items())) if index > 5 else h for index, h in enumerate(found)]


def for_dominance(rng: Random | None = None) -> list[Case]:
    pairs = list(permutations(_heuristics(rng), 2))
    at_goal = [(h1 | {"G": 0}, h2 | {"G": 0}) for h1, h2 in pairs]
    return [*pairs, *at_goal]


def for_combining(rng: Random | None = None) -> list[Case]:
    each = [h | {"G": 0} for h in _heuristics(rng)]
    groups = [(1, 2), (2, 1), (1, 6), (3,), (0, 1, 2), (4, 2, 1), (1, 0, 2, 4), (5, 5)]
    return [([each[index] for index in group],) for group in groups]
