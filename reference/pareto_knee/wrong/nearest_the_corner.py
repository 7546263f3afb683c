"""The least distance to (0, 0)."""

from solution import scale


def knee(points):
    work, ratio = scale([p[1] for p in points]), scale([p[2] for p in points])
    return min((x * x + y * y, point) for x, y, point in zip(work, ratio, points))[1]
