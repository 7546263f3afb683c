"""Always uses every attempt."""


def random_restart(problem, climb, attempts, rng):
    return max((climb(problem.random_state(rng))[-1] for _ in range(attempts)), key=problem.value)
