"""Gives a shared neighbour two chances."""


def stochastic_beam(problem, starts, steps, rng):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pool = [other for state in beam for other in problem.neighbours(state)]
        beam = rng.choices(pool, [problem.value(state) for state in pool], k=len(starts))
        beams.append(beam)
    return beams
