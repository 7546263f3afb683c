"""Measures the distance below the chord, among the front's points only."""

import math

from solution import pareto_front, scale


def knee(points):
    spots = dict(zip(points, zip(scale([p[1] for p in points]), scale([p[2] for p in points]))))
    return max(sorted(pareto_front(points)), key=lambda p: (1 - sum(spots[p])) / math.sqrt(2))
