"""Small graphs, each built so that one mistake shows under every tie-break.

Checks pass them through `disguises`. Every h here is consistent, except in REOPENING.
"""

from __future__ import annotations

from searchlab import Graph
from searchlab.graph import Edge

# At this scale, routes cost more than a careless infinity such as 999999, but less than 10**9.
HUGE = 10**6

EARLY_GOAL = Graph([("S", "G", 10), ("S", "A", 1), ("A", "G", 2)], "S", "G", {"S": 3, "A": 2})
CHEAPER_ROUTE = Graph([("S", "A", 1), ("S", "B", 5), ("A", "B", 1), ("B", "G", 2)], "S", "G")
OVERTAKING = Graph(
    [("S", "A", 1), ("S", "G", 6), ("S", "B", 9), ("A", "B", 1), ("B", "G", 1)], "S", "G"
)
DEARER_ROUTE = Graph([("S", "A", 1), ("S", "B", 2), ("A", "B", 5), ("B", "G", 1)], "S", "G")
MANY_CHEAP_STEPS = Graph(
    [("S", "A", 2), ("A", "B", 2), ("B", "C", 2), ("C", "G", 2), ("S", "D", 1), ("D", "G", 9)],
    "S",
    "G",
)
SMALL_STEPS_ADD_UP = Graph(
    [("S", "A", 3), ("A", "B", 3), ("B", "G", 3), ("S", "C", 4), ("C", "G", 1)], "S", "G"
)
REOPENING = Graph(
    [("S", "A", 1), ("A", "C", 1), ("S", "B", 1), ("B", "C", 2), ("C", "G", 3)],
    "S",
    "G",
    {"A": 4, "B": 1, "C": 1},
)
# What lies beyond the reopened state was closed too, and a rival route is nearly as good.
DEEP_REOPENING = Graph(
    [("S", "A", 1), ("A", "C", 1), ("S", "C", 5), ("C", "D", 1), ("D", "G", 9), ("S", "G", 13)],
    "S",
    "G",
    {"A": 10},
)
TWO_GOALS = Graph(
    [("S", "X", 7), ("S", "A", 1), ("A", "Y", 2), ("S", "B", 5), ("B", "X", 1)], "S", {"X", "Y"}
)
WORK_LEFT_OVER = Graph([("S", "G", 1), ("S", "A", 2), ("A", "B", 1), ("B", "G", 1)], "S", "G")
TIES = Graph([("S", "A", 1), ("S", "B", 1), ("A", "C", 1), ("B", "C", 1), ("C", "G", 1)], "S", "G")
NO_PATH = Graph([("S", "A", 1), ("S", "B", 2), ("G", "A", 1)], "S", "G")
CYCLE_WITHOUT_PATH = Graph(
    [("S", "A", 1), ("A", "B", 1), ("B", "S", 1), ("A", "S", 2), ("B", "B", 1), ("G", "S", 1)],
    "S",
    "G",
)
# B is one step from S, and is met again from A while it still waits, in either order.
LATER_PARENT = Graph(
    [("S", "A", 1), ("S", "B", 1), ("A", "B", 1), ("B", "A", 1), ("A", "C", 1), ("C", "G", 1)],
    "S",
    "G",
)
SHORT_AND_LONG = Graph(
    [("S", "A", 9), ("A", "G", 9), ("S", "B", 1), ("B", "C", 1), ("C", "D", 1), ("D", "G", 1)],
    "S",
    "G",
)
# The best-looking child leads only to states that look worse than the one passed over.
FALSE_LEAD = Graph(
    [("S", "A", 2), ("S", "B", 2), ("A", "C", 3), ("C", "G", 4), ("B", "G", 3)],
    "S",
    "G",
    {"S": 3, "A": 1, "B": 2, "C": 4},
)
DEAD_END = Graph([("S", "A", 2), ("S", "B", 1), ("B", "G", 3)], "S", "G", {"S": 3, "A": 1, "B": 2})
DEAR_BUT_CLOSE = Graph(
    [("S", "A", 9), ("S", "B", 1), ("A", "G", 1), ("B", "G", 3)], "S", "G", {"S": 4, "A": 1, "B": 3}
)
START_IS_GOAL = Graph([("S", "A", 1), ("A", "S", 1)], "S", "S")


def balance(w: float, margin: int, size: int = 1000) -> Graph:
    """The goal's key is `margin` above A's, which is nearly all h. Any other weight tips it."""
    edges = [("S", "A", 2), ("A", "G", size), ("S", "G", round(w * size) + 2 + margin)]
    return Graph(edges, "S", "G", {"A": size})


def ladder(rungs: int = 12) -> Graph:
    """Few states, but twice as many equal routes to each rung as to the one before."""
    edges: list[Edge] = [("S", "a0", 1), ("S", "b0", 1)]
    for rung in range(rungs):
        edges += [(f"{one}{rung}", f"{other}{rung + 1}", 1) for one in "ab" for other in "ab"]
    return Graph([*edges, (f"a{rungs}", "G", 50), (f"b{rungs}", "G", 50)], "S", "G")
