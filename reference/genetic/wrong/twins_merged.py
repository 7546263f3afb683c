"""Keeps the fitnesses in a dictionary."""


def roulette(population, fitnesses, rng):
    wheel = dict(zip(population, fitnesses))
    return rng.choices(list(wheel), list(wheel.values()) if any(fitnesses) else None)[0]
