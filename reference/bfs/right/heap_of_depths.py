"""Uniform-cost search, with every step counted as 1."""

from heapq import heappop, heappush


def bfs(problem):
    best = {problem.start: 0}
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _key, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, _cost in problem.successors(state):
            new_g = g + 1
            if child not in best or new_g < best[child]:
                best[child] = new_g
                heappush(frontier, (new_g, new_g, [*path, child]))
    return None
