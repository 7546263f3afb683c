"""Prices each path through successors, and yields it only if it is the cheapest so far."""

from itertools import pairwise

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    cheapest = float("inf")
    for w in weights:
        waiting |= improve_path(problem, h, w, g, parent, waiting)
        if problem.goal in g:
            path = route_to(problem.goal, parent)
            cost = sum(dict(problem.successors(a))[b] for a, b in pairwise(path))
            if cost < cheapest:
                cheapest = cost
                yield w, path
