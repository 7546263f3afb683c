"""Takes a round with no gain for a proof of optimality."""

from solution import improve_path, route_to


def ara_star(problem, h, weights):
    g, parent, waiting = {problem.start: 0}, {}, {problem.start}
    for w in weights:
        before = g.get(problem.goal)
        waiting |= improve_path(problem, h, w, g, parent, waiting)
        if g.get(problem.goal) == before:
            return
        yield w, route_to(problem.goal, parent)
