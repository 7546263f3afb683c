"""Small graphs on which one mistake shows, in one of the two orders that `disguises` gives.

Every h is admissible. Only the graphs named after a cycle have one, so that a missing cycle
check is paid for once.
"""

from __future__ import annotations

from itertools import pairwise
from random import Random

from searchkit.depthfirst.thresholds import FORK as FORK
from searchlab import Graph
from searchvault.graphs import disguise, random_graph

# One route is cut at a time, so the thresholds show what f is, whichever cut is kept.
CORRIDOR = Graph([("S", "A", 3), ("A", "B", 5), ("B", "G", 7)], "S", "G", {"S": 4, "A": 6, "B": 5})
# The least cut is neither the first nor the last, by any likely order, nor beside the start.
THREE_CUTS = Graph(
    [("S", "A", 1), ("S", "B", 2), ("S", "C", 3), ("B", "G", 4)], "S", "G", {"A": 8, "B": 2, "C": 4}
)
DEEP_CUT = Graph(
    [("S", "A", 1), ("A", "B", 2), ("A", "C", 5), ("S", "D", 8), ("B", "G", 4)], "S", "G", {"S": 1}
)
TWO_ENDS = Graph([("S", "A", 2), ("A", "X", 2), ("S", "Y", 7)], "S", {"X", "Y"})
HALF_STEPS = Graph([("S", "A", 1.5), ("A", "G", 0.25)], "S", "G")
NEAR_AND_FAR = Graph([("S", "A", 1), ("A", "X", 1), ("S", "Y", 1)], "S", {"X", "Y"})
TWO_ROUTES = Graph([("S", "A", 2), ("A", "G", 2), ("S", "G", 7)], "S", "G")
# The goal is generated while another route is still within the threshold, in any order.
EARLY_GOAL = Graph([("S", "G", 9), ("S", "A", 2), ("A", "G", 2)], "S", "G", {"S": 3, "A": 2})
# C is reached by its dearer route first, whether or not children are sorted by cost or by f.
DIAMONDS = [
    Graph(
        [("S", "A", a), ("S", "B", b), ("A", "C", 5 - a), ("B", "C", 3 - b), ("C", "G", 3)],
        "S",
        "G",
    )
    for a, b in ((1, 2), (2, 1))
]
# All in one iteration. Whichever of A and B comes first, the other is first reached through it.
CROSSING_CYCLE = Graph(
    [
        *[("S", "A", 1), ("S", "B", 1), ("A", "B", 1), ("B", "A", 1)],
        *[("A", "C", 1), ("B", "D", 1), ("C", "G", 1)],
    ],
    "S",
    "G",
    {"S": 3},
)
# C is first reached one step too deep.
DETOUR = Graph(
    [("S", "A", 1), ("A", "B", 1), ("B", "C", 1), ("S", "D", 4), ("D", "C", 4), ("C", "G", 1)],
    "S",
    "G",
)
# The same, but C is then expanded too: it fools a search that marks only what it expands.
LONG_DETOUR = Graph([*DETOUR.edges[:-1], ("C", "E", 1), ("E", "G", 1)], "S", "G")
SHORTCUT = Graph([("S", "A", 1), ("A", "B", 1), ("S", "B", 5), ("B", "G", 1)], "S", "G")
# With a goal below each branch, a search that is not depth first still ends on a good path.
DEEP_FORK = Graph(
    [
        *[("S", "A", 1), ("A", "C", 2), ("C", "X", 4)],
        *[("S", "B", 2), ("B", "D", 2), ("D", "Y", 3)],
    ],
    "S",
    {"X", "Y"},
    {"S": 7},
)
DEAD_END = Graph([("S", "A", 1), ("S", "B", 1), ("B", "G", 1)], "S", "G")
LONG_DEAD_END = Graph(
    [("S", "A", 1), ("A", "C", 1), ("C", "D", 1), ("S", "B", 1), ("B", "G", 1)], "S", "G"
)
# Cheapest first is depth first here, so only a search by levels mixes the branches.
LOPSIDED = Graph([("S", "A", 1), ("S", "B", 9), ("A", "C", 1), ("B", "D", 1)], "S", "G")
# A long branch and a short one: either may be the last to report.
UNEVEN = Graph(
    [("S", "A", 1), ("S", "B", 1), ("B", "C", 1), ("C", "D", 1), ("D", "G", 1)], "S", "G"
)
SMALL_CYCLE = Graph([("S", "A", 1), ("A", "S", 1)], "S", "G")
LONG_CYCLE = Graph([("S", "A", 1), ("A", "B", 1), ("B", "C", 1), ("C", "A", 1)], "S", "G")
SELF_CYCLE = Graph([("S", "A", 1), ("A", "A", 1)], "S", "G")
CYCLES = (SMALL_CYCLE, LONG_CYCLE, SELF_CYCLE)
RING_WITH_EXIT = Graph(
    [("S", "A", 1), ("A", "B", 1), ("B", "S", 1), ("B", "C", 1), ("C", "G", 1)], "S", "G"
)
# A dead end on each side of every step: hardly any order, even a random one, misses them all.
COMB = Graph(
    [
        (f"m{step}", f"{side}{step + 1}", cost)
        for step in range(8)
        for cost, side in enumerate("amz", 1)
    ],
    "m0",
    "m8",
)
NO_STEP = Graph([("A", "G", 1)], "S", "G")


def corridor(steps: int, start: int = 0) -> Graph:
    states = range(start, start + steps + 1)
    return Graph([(a, b, 1) for a, b in pairwise(states)], start, states[-1])


def random_acyclic(rng: Random, size: int = 9) -> Graph:
    """Dropping edges only raises true costs, so h stays admissible."""
    graph = random_graph(rng, size, "admissible", dearest=9)
    rank = {state: state for state in graph.states} | {"S": "", "G": "~"}
    forward = [(a, b, cost) for a, b, cost in graph.edges if rank[a] < rank[b]]
    return disguise(Graph(forward, "S", "G", graph.estimates), rng)


def is_acyclic(graph: Graph) -> bool:
    left = set(graph.states)
    while ends := {s for s in left if left.isdisjoint(dict(graph.successors(s)))}:
        left -= ends
    return not left


def has_one_route_each(graph: Graph) -> bool:
    """If so, a visited set changes nothing within one iteration."""
    entered = [child for state in graph.states for child, _cost in graph.successors(state)]
    return len({graph.start, *entered}) == 1 + len(entered)
