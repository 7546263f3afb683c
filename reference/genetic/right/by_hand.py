"""Counts queens by line, spins a wheel, returns lists, and sorts the population in place."""

from collections import Counter


def queens_fitness(board):
    lines = Counter()
    for column, row in enumerate(board):
        lines.update([("row", row), ("down", row - column), ("up", row + column)])
    attacks = sum(count * (count - 1) / 2 for count in lines.values())
    return len(board) * (len(board) - 1) / 2 - attacks


def roulette(population, fitnesses, rng):
    if sum(fitnesses) == 0:
        return population[rng.randint(0, len(population) - 1)]
    point, reached = rng.uniform(0, sum(fitnesses)), 0
    for individual, fitness in zip(population, fitnesses):
        reached += fitness
        if reached >= point:
            return individual
    return population[-1]


def crossover(first, second, cut):
    one, other = list(first), list(second)
    one[cut:], other[cut:] = other[cut:], one[cut:]
    return [one, other]


def mutate(board, rate, rng):
    genes = list(board)
    for column in range(len(genes)):
        if rng.random() <= rate:
            genes[column] = rng.randint(0, len(genes) - 1)
    return genes


def evolve(population, fitness, select, breed, generations, elite):
    history = [population[:]]
    for _ in range(generations):
        population.sort(key=fitness)
        fitnesses = list(map(fitness, population))
        places = len(population) - elite
        mothers = [select(population, fitnesses) for _ in range(places)]
        fathers = [select(population, fitnesses) for _ in range(places)]
        population[:places] = map(breed, mothers, fathers)
        history.append(population[:])
    return history
