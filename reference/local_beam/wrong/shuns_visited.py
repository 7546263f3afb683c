"""Leaves the states of the beam out of the pool."""


def local_beam(problem, starts, steps):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pool = {other for state in beam for other in problem.neighbours(state)}
        beam = sorted(pool - set(beam), key=problem.value, reverse=True)[: len(starts)]
        beams.append(beam)
    return beams
