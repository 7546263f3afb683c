"""Earlier beams are forgotten."""


def beam_search(problem, h, k):
    beam = [[problem.start]]
    while beam:
        candidates = {}
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for child, _cost in problem.successors(path[-1]):
                candidates.setdefault(child, [*path, child])
        kept = sorted(candidates, key=h)[:k]
        beam = [candidates[state] for state in kept]
    return None
