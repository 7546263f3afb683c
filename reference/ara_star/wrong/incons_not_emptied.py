"""Copies INCONS to OPEN, but never empties it."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting, incons = {problem.start: 0}, {}, {problem.start}, set()
    for w in weights:
        incons |= improve_path(problem, h, w, g, parent, waiting)
        waiting |= incons
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
