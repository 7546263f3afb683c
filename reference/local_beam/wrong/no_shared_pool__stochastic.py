"""Draws one neighbour for each state."""


def stochastic_beam(problem, starts, steps, rng):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pools = [problem.neighbours(state) for state in beam]
        beam = [rng.choices(pool, list(map(problem.value, pool)))[0] for pool in pools]
        beams.append(beam)
    return beams
