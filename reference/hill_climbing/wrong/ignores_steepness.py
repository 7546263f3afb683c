"""Chooses evenly among the higher neighbours."""


def stochastic_climb(problem, start, rng):
    walk = [start]
    while True:
        here = problem.value(walk[-1])
        higher = [state for state in problem.neighbours(walk[-1]) if problem.value(state) > here]
        if not higher:
            return walk
        walk.append(rng.choice(higher))
