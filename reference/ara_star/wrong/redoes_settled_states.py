"""Keeps g, but puts every known state back in OPEN."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent = {problem.start: 0}, {}
    for w in weights:
        improve_path(problem, h, w, g, parent, set(g))
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
