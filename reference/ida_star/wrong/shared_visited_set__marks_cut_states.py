"""Marks each child as it is generated, even if it is then cut."""

from math import inf


def ida_star(problem, h):
    thresholds = []
    threshold = h(problem.start)
    while threshold < inf:
        thresholds.append(threshold)
        path, threshold = descend(problem, h, [problem.start], 0, threshold, {problem.start})
        if path:
            return (path, thresholds)
    return (None, thresholds)


def descend(problem, h, path, g, threshold, visited):
    f = g + h(path[-1])
    if f > threshold:
        return (None, f)
    if problem.is_goal(path[-1]):
        return (path, f)
    least = inf
    for child, cost in problem.successors(path[-1]):
        if child not in visited:
            visited.add(child)
            found, cut = descend(problem, h, [*path, child], g + cost, threshold, visited)
            if found:
                return (found, cut)
            least = min(least, cut)
    return (None, least)
