"""Recurses on columns and on generations, and finds the wheel's slot by bisection."""

from bisect import bisect_right
from itertools import accumulate


def queens_fitness(board):
    if not board:
        return 0
    safe = [row != board[0] and abs(row - board[0]) != gap for gap, row in enumerate(board[1:], 1)]
    return sum(safe) + queens_fitness(board[1:])


def roulette(population, fitnesses, rng):
    bounds = list(accumulate(fitnesses if max(fitnesses) > 0 else [1] * len(population)))
    return population[bisect_right(bounds, rng.random() * bounds[-1])]


def crossover(first, second, cut):
    columns = [(a, b) if i < cut else (b, a) for i, (a, b) in enumerate(zip(first, second))]
    return zip(*columns)


def evolve(population, fitness, select, breed, generations, elite):
    if generations == 0:
        return [population]

    def parent():
        return select(list(population), [fitness(each) for each in population])

    ranked = sorted((-fitness(each), each) for each in population)
    new = [
        each if rank < elite else breed(parent(), parent()) for rank, (_, each) in enumerate(ranked)
    ]
    return [population, *evolve(new, fitness, select, breed, generations - 1, elite)]
