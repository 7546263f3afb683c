"""Moves whenever the best neighbour is no lower."""


def steepest_ascent(problem, start, sideways, rng):
    walk = [start]
    while True:
        best = max(problem.neighbours(walk[-1]), key=problem.value)
        if problem.value(best) < problem.value(walk[-1]):
            return walk
        walk.append(best)
