"""Yields its walks, takes last-listed ties, and draws its numbers ahead of need."""


def steepest_ascent(problem, start, sideways, rng):
    state, left = start, sideways
    while True:
        yield state
        value, best = max((problem.value(n), n) for n in problem.neighbours(state))
        if value < problem.value(state) or (value == problem.value(state) and not left):
            return
        left = sideways if value > problem.value(state) else left - 1
        state = best


def stochastic_climb(problem, start, rng):
    state = start
    while state is not None:
        yield state
        gains = {n: problem.value(n) - problem.value(state) for n in problem.neighbours(state)}
        # Of exponential clocks, each rings first in proportion to its rate.
        clocks = {n: rng.expovariate(gain) for n, gain in gains.items() if gain > 0}
        state = min(clocks, key=clocks.get, default=None)


def first_choice_climb(problem, start, patience, rng):
    state = start
    while state is not None:
        yield state
        drawn = [problem.random_neighbour(state, rng) for _ in range(patience)]
        state = next((n for n in drawn if problem.value(n) > problem.value(state)), None)


def random_restart(problem, climb, attempts, rng):
    best = None
    for start in [problem.random_state(rng) for _ in range(attempts)]:
        *_, end = climb(start)
        if problem.is_goal(end):
            return end
        if best is None or problem.value(end) >= problem.value(best):
            best = end
    return best


ridge = """
    5 1 1 9
    1 6 2 1
    1 2 7 3
    9 1 3 8
"""
