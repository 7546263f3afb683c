"""Accepts a loss when the draw is above the probability."""

from solution import acceptance_probability


def simulated_annealing(problem, start, temperatures, rng):
    walk, current = [start], start
    for temperature in temperatures:
        candidate = problem.random_neighbour(current, rng)
        loss = problem.value(current) - problem.value(candidate)
        if loss <= 0 or rng.random() > acceptance_probability(loss, temperature):
            current = candidate
        walk.append(current)
    return walk
