"""Returns the thresholds first."""

from math import inf

from solution import descend


def ida_star(problem, h):
    thresholds = []
    threshold = h(problem.start)
    while threshold < inf:
        thresholds.append(threshold)
        path, threshold = descend(problem, h, [problem.start], 0, threshold)
        if path:
            return (thresholds, path)
    return (thresholds, None)
