"""The course's worked examples."""

from __future__ import annotations

from searchlab import Graph, Terrain

ROAD_MAP = Graph(
    [
        ("S", "A", 2),
        ("S", "B", 3),
        ("S", "D", 9),
        ("A", "C", 4),
        ("B", "C", 1),
        ("B", "D", 6),
        ("C", "G", 5),
        ("D", "G", 2),
    ],
    "S",
    "G",
    {"S": 8, "A": 7, "B": 5, "C": 4, "D": 2},
    two_way=True,
)
REOPENING_MAP = Graph(
    [("S", "A", 1), ("A", "C", 1), ("S", "B", 1), ("B", "C", 2), ("C", "G", 3)],
    "S",
    "G",
    {"A": 4, "B": 1, "C": 1},
    two_way=True,
)
ONE_STEP = Graph([("S", "G", 1)], "S", "G")
AT_THE_GOAL = Graph([("S", "A", 1)], "S", "S", two_way=True)
CUT_OFF = Graph(
    [("S", "A", 1), ("A", "B", 2), ("B", "S", 1), ("G", "B", 3)], "S", "G", {"S": 2, "A": 1, "B": 1}
)
TERRAIN = Terrain.random(42)
# For drawings only: no verdict rests on it.
TERRAIN_OPTIMUM = 78
