"""Seeded instances. Costs are whole or exact binary fractions, so that sums never round."""

from __future__ import annotations

import math
from random import Random
from string import ascii_lowercase
from typing import Literal

from searchkit.graphs import LETTERS, renamed, rescaled
from searchkit.search.paths import solvable
from searchlab import Graph, Terrain
from searchvault.graphs.solving import costs_to_goal

_NAMES = [first + second for first in ascii_lowercase for second in ascii_lowercase]


def random_graph(
    rng: Random,
    size: int,
    estimates: Literal["none", "admissible", "consistent"] = "consistent",
    two_way: bool = False,
    extra_edges: int | None = None,
    dearest: int = 20,
) -> Graph:
    """From S to G, with a path and no parallel edges. Edges are local, so paths are long."""
    middle = list(LETTERS[: size - 2]) if size - 2 <= len(LETTERS) else _NAMES[: size - 2]
    names = ["S", *middle, "G"]
    pairs = {(max(0, index - rng.randint(1, 3)), index): None for index in range(1, size)}
    for _attempt in range(2 * size if extra_edges is None else extra_edges):
        source = rng.randrange(size - 1)
        target = source + rng.choice((-3, -1, 1, 1, 2, 3, 4))
        if 0 <= target < size and not (two_way and (target, source) in pairs):
            pairs[source, target] = None
    edges = [(names[a], names[b], rng.randint(1, dearest)) for a, b in pairs]
    rng.shuffle(edges)
    graph = Graph(edges, "S", "G", two_way=two_way)
    if estimates == "consistent":
        # True distances under cheaper edges are consistent.
        relaxed = Graph(
            [(a, b, rng.randint(c // 3, c)) for a, b, c in edges], "S", "G", None, two_way
        )
        distances = costs_to_goal(relaxed)
        farthest = max(cost for cost in distances.values() if cost < math.inf)
        graph.estimates = {state: min(cost, farthest) for state, cost in distances.items()}
    elif estimates == "admissible":
        for state, cost in costs_to_goal(graph).items():
            most = dearest if cost == math.inf else int(cost)
            graph.estimates[state] = rng.choice((most, rng.randint(0, most)))
    return graph


def random_terrain(rng: Random, size: int = 25) -> Terrain:
    """One that has a path."""
    while not solvable(terrain := Terrain.random(rng.getrandbits(32), size)):
        pass
    return terrain


def disguise(graph: Graph, rng: Random, scale: float | None = None) -> Graph:
    """The same problem under other names, another scale and another order of children."""
    graph = rescaled(graph, scale or rng.randint(2, 9))
    graph = renamed(graph, dict(zip(graph.states, rng.sample(_NAMES, len(graph.states)))))
    rng.shuffle(graph.edges)
    return Graph(**graph.arguments())


def numbered(graph: Graph) -> Graph:
    """The same problem with numbers for states. The start is 0, which Python counts as false."""
    return renamed(graph, {state: index for index, state in enumerate(graph.states)})


def disguises(rng: Random, *graphs: Graph) -> list[Graph]:
    """Each graph twice, the second with names and children in the opposite order.

    A mistake that one order of ties happens to hide then shows for every student.
    """
    found = []
    for graph in graphs:
        ordered = sorted((first := disguise(graph, rng)).states)
        found += [first, renamed(first, dict(zip(ordered, ordered[::-1])), backward=True)]
    return found
