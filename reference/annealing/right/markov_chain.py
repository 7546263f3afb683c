"""Draws each next state in one go from the chain's transition row, and yields its results."""

import math
from itertools import count, takewhile


def geometric_schedule(initial, alpha, minimum):
    return takewhile(lambda t: t >= minimum, (initial * alpha**step for step in count()))


def simulated_annealing(problem, start, temperatures, rng):
    state = start
    yield state
    for temperature in temperatures:
        neighbours = problem.neighbours(state)
        gains = [problem.value(other) - problem.value(state) for other in neighbours]
        moving = [math.exp(min(gain, 0) / temperature) for gain in gains]
        (state,) = rng.choices([state, *neighbours], [len(moving) - sum(moving), *moving])
        yield state
