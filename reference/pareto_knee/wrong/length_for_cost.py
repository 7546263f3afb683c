"""Compares numbers of states."""

from searchlab import Watched


def sweep_weights(search, problem, h, weights):
    optimum = len(search(problem, h, 1))
    points = []
    for w in weights:
        watched = Watched(problem)
        path = search(watched, h, w)
        points.append((w, len(watched.expanded), len(path) / optimum))
    return points
