"""Greedy search with a frontier of k states."""


def beam_search(problem, h, k):
    frontier, seen = [[problem.start]], {problem.start}
    while frontier:
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        for child, _cost in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                frontier.append([*path, child])
        frontier = sorted(frontier, key=lambda path: h(path[-1]))[:k]
    return None
