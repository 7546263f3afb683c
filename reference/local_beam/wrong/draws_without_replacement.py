"""Takes each state drawn out of the pool."""


def stochastic_beam(problem, starts, steps, rng):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pool = sorted({other for state in beam for other in problem.neighbours(state)})
        beam = []
        while pool and len(beam) < len(starts):
            beam += rng.choices(pool, [problem.value(state) for state in pool])
            pool.remove(beam[-1])
        beams.append(beam)
    return beams
