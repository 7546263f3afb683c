"""Counts failures over the whole climb."""


def first_choice_climb(problem, start, patience, rng):
    walk, failures = ([start], 0)
    while failures < patience:
        drawn = problem.random_neighbour(walk[-1], rng)
        if problem.value(drawn) > problem.value(walk[-1]):
            walk.append(drawn)
        else:
            failures += 1
    return walk
