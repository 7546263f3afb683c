"""Consistency is checked only in the direction that a road is listed."""


def inconsistent_steps(roads, h):
    return [(a, b) for a, b, cost in roads if h[a] > cost + h[b]]
