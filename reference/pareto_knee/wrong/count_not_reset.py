"""One Watched serves every run."""

from searchlab import Watched


def sweep_weights(search, problem, h, weights):
    optimum = problem.cost(search(problem, h, 1))
    watched, points = Watched(problem), []
    for w in weights:
        path = search(watched, h, w)
        points.append((w, len(watched.expanded), problem.cost(path) / optimum))
    return points
