"""The goal counts as an expansion."""

from searchlab import Watched


def sweep_weights(search, problem, h, weights):
    optimum = problem.cost(search(problem, h, 1))
    points = []
    for w in weights:
        watched = Watched(problem)
        path = search(watched, h, w)
        points.append((w, len(watched.expanded) + 1, problem.cost(path) / optimum))
    return points
