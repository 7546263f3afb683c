"""Moves each state to its own best neighbour."""


def local_beam(problem, starts, steps):
    beam = list(starts)
    beams = [beam]
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            break
        beam = [max(problem.neighbours(state), key=problem.value) for state in beam]
        beams.append(beam)
    return beams
