"""Dominance must be strict on both axes."""


def pareto_front(points):
    return [b for b in points if not any(a[1] < b[1] and a[2] < b[2] for a in points if a != b)]
