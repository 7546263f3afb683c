"""Raises the limit by two."""

from itertools import count

from solution import depth_limited


def iterative_deepening(problem):
    results = (depth_limited(problem, limit) for limit in count(0, 2))
    return next(result for result in results if result != "cutoff")
