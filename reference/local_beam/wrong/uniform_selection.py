"""Draws without weights."""


def stochastic_beam(problem, starts, steps, rng):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pool = sorted({other for state in beam for other in problem.neighbours(state)})
        beam = rng.choices(pool, k=len(starts))
        beams.append(beam)
    return beams
