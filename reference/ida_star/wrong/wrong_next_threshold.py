"""Adds 1 to the threshold."""

from math import inf

from solution import descend


def ida_star(problem, h):
    thresholds = []
    threshold = h(problem.start)
    while threshold < inf:
        thresholds.append(threshold)
        path, cut = descend(problem, h, [problem.start], 0, threshold)
        threshold = threshold + 1 if cut < inf else inf
        if path:
            return (path, thresholds)
    return (None, thresholds)
