"""Carries f forward as if it were g."""

from heapq import heappop, heappush


def astar(problem, h):
    best = {problem.start: 0}
    frontier = [(h(problem.start), 0, [problem.start])]
    while frontier:
        f, _g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, cost in problem.successors(state):
            new_g = f + cost
            if child not in best or new_g < best[child]:
                best[child] = new_g
                heappush(frontier, (new_g + h(child), new_g, [*path, child]))
    return None
