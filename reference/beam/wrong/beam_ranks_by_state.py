"""Sorts with no key."""


def beam_search(problem, h, k):
    beam = [[problem.start]]
    placed = {problem.start}
    while beam:
        candidates = {}
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for child, _cost in problem.successors(path[-1]):
                if child not in placed:
                    candidates.setdefault(child, [*path, child])
        kept = sorted(candidates)[:k]
        placed.update(kept)
        beam = [candidates[state] for state in kept]
    return None
