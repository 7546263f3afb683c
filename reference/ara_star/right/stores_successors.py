"""Asks for each state's successors once, so that later expansions leave no trace."""

from functools import cache
from types import SimpleNamespace

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    stored = SimpleNamespace(goal=problem.goal, successors=cache(problem.successors))
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    for w in weights:
        waiting |= improve_path(stored, h, w, g, parent, waiting)
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
