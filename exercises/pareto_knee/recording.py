"""Record the runs that a student's sweep is given."""

from functools import cache

from searchkit.maps import TERRAIN
from searchlab import Graph, Problem
from searchvault.weighted import weighted_run

from .judge import Sweep

WEIGHTS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12]
# With w above 5/3, a search that reopens states expands B twice.
REOPENED = Graph([("S", "A", 1), ("S", "B", 6), ("A", "B", 3), ("B", "G", 20)], "S", "G", {"A": 3})


def recorded(problem: Problem, weights: list[float], reopen: bool = False) -> Sweep:
    runs = {w: weighted_run(problem, w, reopen=reopen)[:2] for w in (0, 1, *weights)}
    return Sweep(problem, runs, weights)


@cache
def terrain_sweep() -> Sweep:
    return recorded(TERRAIN, WEIGHTS)
