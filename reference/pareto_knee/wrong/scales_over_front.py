"""Dominated points are dropped before scaling."""

from solution import pareto_front, scale


def knee(points):
    points = pareto_front(points)
    work, ratio = scale([p[1] for p in points]), scale([p[2] for p in points])
    return min((x + y, point) for x, y, point in zip(work, ratio, points))[1]
