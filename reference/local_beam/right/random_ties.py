"""Breaks ties at random, recurses, and draws by rejection."""

import random


def neighbours_of(problem, beam):
    pool = []
    for state in beam:
        pool += [other for other in problem.neighbours(state) if other not in pool]
    return pool


def local_beam(problem, starts, steps, k=None):
    k = k or len(starts)
    if steps == 0 or any(map(problem.is_goal, starts)):
        return [starts]
    pool = neighbours_of(problem, starts)
    pool.sort(key=lambda state: (problem.value(state), random.random()))
    return [starts, *local_beam(problem, pool[-k:], steps - 1, k)]


def stochastic_beam(problem, starts, steps, rng):
    if steps == 0 or any(map(problem.is_goal, starts)):
        return [starts]
    pool, beam = neighbours_of(problem, starts), []
    top = max(map(problem.value, pool))
    while len(beam) < len(starts):
        state = rng.choice(pool)
        if rng.random() * top < problem.value(state):
            beam.append(state)
    return [starts, *stochastic_beam(problem, beam, steps - 1, rng)]
