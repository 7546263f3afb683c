"""Keeps the k best children of each state."""


def beam_search(problem, h, k):
    beam = [[problem.start]]
    placed = {problem.start}
    while beam:
        candidates = {}
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for child, _cost in sorted(problem.successors(path[-1]), key=lambda step: h(step[0]))[
                :k
            ]:
                if child not in placed:
                    candidates.setdefault(child, [*path, child])
        kept = list(candidates)
        placed.update(kept)
        beam = [candidates[state] for state in kept]
    return None
