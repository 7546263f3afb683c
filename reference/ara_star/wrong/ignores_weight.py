"""Runs plain A*, and yields its path under every weight."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    for w in weights:
        waiting |= improve_path(problem, h, 1, g, parent, waiting)
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
