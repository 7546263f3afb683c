"""The first of equal sums wins."""

from solution import scale


def knee(points):
    work, ratio = scale([p[1] for p in points]), scale([p[2] for p in points])
    return min(zip(work, ratio, points), key=lambda each: each[0] + each[1])[2]
