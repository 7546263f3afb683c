"""Takes the gain for the loss, so that it seeks the lowest value."""

from solution import acceptance_probability


def simulated_annealing(problem, start, temperatures, rng):
    walk, current = [start], start
    for temperature in temperatures:
        candidate = problem.random_neighbour(current, rng)
        loss = problem.value(candidate) - problem.value(current)
        if rng.random() < acceptance_probability(loss, temperature):
            current = candidate
        walk.append(current)
    return walk
