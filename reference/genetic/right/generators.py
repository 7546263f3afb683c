"""Selects by rejection, draws each gene in one go, and yields populations with spare children."""

import heapq

from searchlab.local import Queens


def queens_fitness(board):
    return sum(range(len(board))) + Queens(len(board)).value(board)


def roulette(population, fitnesses, rng):
    while True:
        index = rng.randrange(len(population))
        if rng.random() * max(fitnesses) <= fitnesses[index]:
            return population[index]


def mutate(board, rate, rng):
    size = len(board)
    weights = [rate / size] * size
    return tuple(rng.choices([row, *range(size)], [1 - rate, *weights])[0] for row in board)


def evolve(population, fitness, select, breed, generations, elite):
    yield population
    for _ in range(generations):
        fitnesses = tuple(map(fitness, population))
        children = [
            breed(select(population, fitnesses), select(population, fitnesses)) for _ in population
        ]
        population = (*heapq.nlargest(elite, population, key=fitness), *children[elite:])
        yield population
