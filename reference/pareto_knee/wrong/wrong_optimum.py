"""Divides by the best cost of the sweep."""

from searchlab import Watched


def sweep_weights(search, problem, h, weights):
    optimum = min(problem.cost(search(problem, h, w)) for w in weights)
    points = []
    for w in weights:
        watched = Watched(problem)
        path = search(watched, h, w)
        points.append((w, len(watched.expanded), problem.cost(path) / optimum))
    return points
