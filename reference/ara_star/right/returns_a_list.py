"""Does every round first, and returns the pairs in a list."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    pairs = []
    for w in weights:
        waiting |= improve_path(problem, h, w, g, parent, waiting)
        if problem.goal in g:
            pairs.append((w, route_to(problem.goal, parent)))
    return pairs
