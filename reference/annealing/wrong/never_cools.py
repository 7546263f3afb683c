"""Makes every step at the first temperature."""

from solution import acceptance_probability


def simulated_annealing(problem, start, temperatures, rng):
    walk, current = [start], start
    for _ in temperatures:
        candidate = problem.random_neighbour(current, rng)
        loss = problem.value(current) - problem.value(candidate)
        if rng.random() < acceptance_probability(loss, temperatures[0]):
            current = candidate
        walk.append(current)
    return walk
