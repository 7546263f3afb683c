"""Starts from 0."""

from math import inf

from solution import descend


def ida_star(problem, h):
    thresholds = []
    threshold = 0
    while threshold < inf:
        thresholds.append(threshold)
        path, threshold = descend(problem, h, [problem.start], 0, threshold)
        if path:
            return (path, thresholds)
    return (None, thresholds)
