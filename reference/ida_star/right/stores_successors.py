"""Asks for each state's successors once, and stores them."""

from functools import cache
from math import inf
from types import SimpleNamespace

from solution import descend


def ida_star(problem, h):
    stored = SimpleNamespace(is_goal=problem.is_goal, successors=cache(problem.successors))
    path, threshold, thresholds = None, h(problem.start), []
    while path is None and threshold < inf:
        thresholds.append(threshold)
        path, threshold = descend(stored, h, [problem.start], 0, threshold)
    return path, thresholds
