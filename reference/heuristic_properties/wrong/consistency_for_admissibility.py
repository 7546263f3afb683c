"""Calls a heuristic admissible only if it is consistent."""

from solution import inconsistent_steps


def is_admissible(roads, goal, h):
    return h[goal] == 0 and not inconsistent_steps(roads, h)
