"""Ranks by g + h."""


def beam_search(problem, h, k):
    beam = [[problem.start]]
    placed = {problem.start}
    g = {problem.start: 0}
    while beam:
        candidates = {}
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for child, cost in problem.successors(path[-1]):
                if child not in placed and child not in candidates:
                    g[child] = g[path[-1]] + cost
                    candidates.setdefault(child, [*path, child])
        kept = sorted(candidates, key=lambda state: g[state] + h(state))[:k]
        placed.update(kept)
        beam = [candidates[state] for state in kept]
    return None
