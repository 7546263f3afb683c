"""Seeded instances. Costs are whole or exact binary fractions, so that sums never round."""

from __future__ import annotations

import math
from random import Random
from string import ascii_lowercase
from typing import Literal

from searchkit.paths.flaws import solvable
from searchlab import Graph, Terrain
from searchvault.graphs.solving import costs_to_goal

_NAMES = [first + second for first in ascii_lowercase for second in ascii_lowercase]
LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"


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
    scale = scale or rng.randint(2, 9)
    name = dict(zip(graph.states, rng.sample(_NAMES, len(graph.states))))
    edges = [(name[source], name[target], cost * scale) for source, target, cost in graph.edges]
    rng.shuffle(edges)
    estimates = {name[state]: graph.h(state) * scale for state in name if graph.h(state)}
    goals = {name[goal] for goal in graph.goals}
    return Graph(edges, name[graph.start], goals, estimates, graph.two_way)


def numbered(graph: Graph) -> Graph:
    """The same problem with numbers for states. The start is 0, which Python counts as false."""
    name = {state: index for index, state in enumerate(graph.states)}
    edges = [(name[source], name[target], cost) for source, target, cost in graph.edges]
    estimates = {name[state]: value for state, value in graph.estimates.items()}
    return Graph(edges, 0, {name[goal] for goal in graph.goals}, estimates, graph.two_way)


def disguises(rng: Random, *graphs: Graph) -> list[Graph]:
    """Each graph twice, the second with names and children in the opposite order.

    A mistake that one order of ties happens to hide then shows for every student.
    """
    found = []
    for graph in graphs:
        first = disguise(graph, rng)
        ordered = sorted(first.states)
        name = dict(zip(ordered, reversed(ordered)))
        edges = [(name[source], name[target], cost) for source, target, cost in first.edges[::-1]]
        estimates = {name[state]: value for state, value in first.estimates.items()}
        goals = {name[goal] for goal in first.goals}
        found += [first, Graph(edges, name[first.start], goals, estimates, first.two_way)]
    return found
