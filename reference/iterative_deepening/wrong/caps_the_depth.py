"""Tries twenty limits, and no more."""

from solution import depth_limited


def iterative_deepening(problem):
    for limit in range(20):
        result = depth_limited(problem, limit)
        if result != "cutoff":
            return result
    return None
