"""Yields its beams, picks the best state k times over, and draws by an exponential race."""


def local_beam(problem, starts, steps):
    beam, k = starts, len(starts)
    yield beam
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            return
        pool = {other for state in beam for other in reversed(problem.neighbours(state))}
        beam = []
        while pool and len(beam) < k:
            beam.append(max(pool, key=problem.value))
            pool.remove(beam[-1])
        yield beam


def stochastic_beam(problem, starts, steps, rng):
    beam = starts
    yield beam
    for _ in range(steps):
        if any(map(problem.is_goal, beam)):
            return
        pool = {other for state in beam for other in problem.neighbours(state)}
        beam = [min(pool, key=lambda s: rng.expovariate(problem.value(s))) for _ in beam]
        yield beam
