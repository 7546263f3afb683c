"""Runs a new weighted A* for each weight."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    for w in weights:
        g, parent = {problem.start: 0}, {}
        improve_path(problem, h, w, g, parent, {problem.start})
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
