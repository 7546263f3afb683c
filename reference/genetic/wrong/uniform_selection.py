"""Draws without weights."""


def roulette(population, fitnesses, rng):
    return rng.choice(population)
