"""Treats a failure like a cutoff."""

from itertools import count

from solution import depth_limited


def iterative_deepening(problem):
    results = (depth_limited(problem, limit) for limit in count())
    return next(result for result in results if result not in ("cutoff", None))
