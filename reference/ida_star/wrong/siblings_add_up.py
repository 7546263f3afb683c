"""Adds each step to g in place, and never takes it off."""

from math import inf


def descend(problem, h, path, g, threshold):
    f = g + h(path[-1])
    if f > threshold:
        return (None, f)
    if problem.is_goal(path[-1]):
        return (path, f)
    least = inf
    for child, cost in problem.successors(path[-1]):
        if child not in path:
            g += cost
            found, cut = descend(problem, h, [*path, child], g, threshold)
            if found:
                return (found, cut)
            least = min(least, cut)
    return (None, least)
