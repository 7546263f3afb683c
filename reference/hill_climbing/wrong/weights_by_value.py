"""Weights each higher neighbour by its value."""


def stochastic_climb(problem, start, rng):
    walk = [start]
    while True:
        here = problem.value(walk[-1])
        higher = [state for state in problem.neighbours(walk[-1]) if problem.value(state) > here]
        if not higher:
            return walk
        values = [problem.value(state) for state in higher]
        walk.append(rng.choices(higher, values)[0])
