"""Adds raw counts and ratios."""


def knee(points):
    return min(sorted(points), key=lambda point: point[1] + point[2])
