"""Orders as w * g + h does."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    for w in weights:
        waiting |= improve_path(problem, h, 1 / w, g, parent, waiting)
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
