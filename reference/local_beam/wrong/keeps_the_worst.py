"""Sorts the wrong way."""


def local_beam(problem, starts, steps):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        pool = {other for state in beam for other in problem.neighbours(state)}
        beam = sorted(pool, key=problem.value)[: len(starts)]
        beams.append(beam)
    return beams
