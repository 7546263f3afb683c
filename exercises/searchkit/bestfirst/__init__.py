"""Judge a best-first search by replaying its expansions. Every legal order is accepted."""

from searchkit.bestfirst.expecting import expect, expect_shown
from searchkit.bestfirst.judging import Judged, judge
from searchkit.bestfirst.strategies import ASTAR, BFS, GREEDY, UCS, Strategy, weighted

__all__ = [
    "ASTAR",
    "BFS",
    "GREEDY",
    "UCS",
    "Judged",
    "Strategy",
    "expect",
    "expect_shown",
    "judge",
    "weighted",
]
