"""Counts the different states that were expanded."""

from searchlab import Watched


def sweep_weights(search, problem, h, weights):
    optimum = problem.cost(search(problem, h, 1))
    points = []
    for w in weights:
        watched = Watched(problem)
        path = search(watched, h, w)
        points.append((w, len(set(watched.expanded)), problem.cost(path) / optimum))
    return points
