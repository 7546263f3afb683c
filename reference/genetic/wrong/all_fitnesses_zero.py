"""Fails when no individual has any fitness."""


def roulette(population, fitnesses, rng):
    return rng.choices(population, fitnesses)[0]
