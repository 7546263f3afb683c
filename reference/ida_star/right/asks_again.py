"""Keeps only an index for each state on the branch, and prices the branch through successors."""

from itertools import pairwise


def ida_star(problem, h):
    thresholds = [h(problem.start)]
    if problem.is_goal(problem.start):
        return [problem.start], thresholds
    while True:
        path, tried, cuts = [problem.start], [0], set()
        while path:
            children = problem.successors(path[-1])
            if tried[-1] == len(children):
                del path[-1], tried[-1]
                continue
            child, cost = children[tried[-1]]
            tried[-1] += 1
            if child in path:
                continue
            f = sum(dict(problem.successors(a))[b] for a, b in pairwise(path)) + cost + h(child)
            if f > thresholds[-1]:
                cuts.add(f)
            elif problem.is_goal(child):
                return [*path, child], thresholds
            else:
                path.append(child)
                tried.append(0)
        if not cuts:
            return None, thresholds
        thresholds.append(min(cuts))
