"""Yields None for a path when there is none."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    for w in weights:
        waiting |= improve_path(problem, h, w, g, parent, waiting)
        yield w, route_to(problem.goal, parent) if problem.goal in g else None
