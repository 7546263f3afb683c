"""Measures each loss from the best state so far."""

from solution import acceptance_probability


def simulated_annealing(problem, start, temperatures, rng):
    walk, current = [start], start
    for temperature in temperatures:
        candidate = problem.random_neighbour(current, rng)
        loss = max(map(problem.value, walk)) - problem.value(candidate)
        if rng.random() < acceptance_probability(loss, temperature):
            current = candidate
        walk.append(current)
    return walk
