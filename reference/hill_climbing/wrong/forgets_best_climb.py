"""Returns where the last climb ended."""


def random_restart(problem, climb, attempts, rng):
    ends = []
    for _ in range(attempts):
        ends.append(climb(problem.random_state(rng))[-1])
        if problem.is_goal(ends[-1]):
            break
    return ends[-1]
