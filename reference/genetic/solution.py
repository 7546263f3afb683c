from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

Board = tuple[int, ...]


def queens_fitness(board: Board) -> int:
    pairs = combinations(enumerate(board), 2)
    return sum(abs(a - b) not in (0, right - left) for (left, a), (right, b) in pairs)


def roulette(population: Sequence[Board], fitnesses: Sequence[float], rng: Random) -> Board:
    return rng.choices(population, fitnesses if any(fitnesses) else None)[0]


def crossover(first: Board, second: Board, cut: int) -> tuple[Board, Board]:
    return first[:cut] + second[cut:], second[:cut] + first[cut:]


def mutate(board: Board, rate: float, rng: Random) -> Board:
    return tuple(rng.randrange(len(board)) if rng.random() < rate else row for row in board)


def evolve(
    population: list[Board],
    fitness: Callable[[Board], float],
    select: Callable[[list[Board], list[float]], Board],
    breed: Callable[[Board, Board], Board],
    generations: int,
    elite: int,
) -> list[list[Board]]:
    history = [population]
    for _ in range(generations):
        previous = history[-1]
        fitnesses = [fitness(individual) for individual in previous]
        new = sorted(previous, key=fitness, reverse=True)[:elite]
        while len(new) < len(previous):
            new.append(breed(select(previous, fitnesses), select(previous, fitnesses)))
        history.append(new)
    return history
