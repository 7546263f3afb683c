"""Returns only the last beam."""


def local_beam(problem, starts, steps):
    beam = list(starts)
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pool = {other for state in beam for other in problem.neighbours(state)}
        beam = sorted(pool, key=problem.value, reverse=True)[: len(starts)]
    return beam
