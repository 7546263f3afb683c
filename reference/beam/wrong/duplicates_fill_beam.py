"""The candidates are a list, with repeats."""


def beam_search(problem, h, k):
    beam = [[problem.start]]
    placed = {problem.start}
    while beam:
        candidates = []
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for child, _cost in problem.successors(path[-1]):
                if child not in placed:
                    candidates.append([*path, child])
        beam = sorted(candidates, key=lambda path: h(path[-1]))[:k]
        placed.update(path[-1] for path in beam)
    return None
