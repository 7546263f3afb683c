"""One visited set for all the branches of an iteration."""

from math import inf


def ida_star(problem, h):
    thresholds = []
    threshold = h(problem.start)
    while threshold < inf:
        thresholds.append(threshold)
        path, threshold = descend(problem, h, [problem.start], 0, threshold, set())
        if path:
            return (path, thresholds)
    return (None, thresholds)


def descend(problem, h, path, g, threshold, visited):
    f = g + h(path[-1])
    if f > threshold:
        return (None, f)
    if problem.is_goal(path[-1]):
        return (path, f)
    visited.add(path[-1])
    least = inf
    for child, cost in problem.successors(path[-1]):
        if child not in visited:
            found, cut = descend(problem, h, [*path, child], g + cost, threshold, visited)
            if found:
                return (found, cut)
            least = min(least, cut)
    return (None, least)
