"""Record the runs that a student's sweep is given."""

from functools import cache

from searchkit.maps import TERRAIN
from searchlab import Problem
from searchvault.weighted import weighted_run

from .judge import Sweep

WEIGHTS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12]


def recorded(problem: Problem, weights: list[float]) -> Sweep:
    runs = {w: weighted_run(problem, w)[:2] for w in (0, 1, *weights)}
    return Sweep(problem, runs, weights)


@cache
def terrain_sweep() -> Sweep:
    return recorded(TERRAIN, WEIGHTS)
