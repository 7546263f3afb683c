"""Draws the start once."""


def random_restart(problem, climb, attempts, rng):
    start, ends = problem.random_state(rng), []
    for _ in range(attempts):
        ends.append(climb(start)[-1])
        if problem.is_goal(ends[-1]):
            break
    return max(ends, key=problem.value)
