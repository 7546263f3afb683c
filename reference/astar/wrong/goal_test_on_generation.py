"""Returns as soon as a goal is generated."""

from heapq import heappop, heappush


def astar(problem, h):
    best = {problem.start: 0}
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _key, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, cost in problem.successors(state):
            if problem.is_goal(child):
                return [*path, child]
            new_g = g + cost
            if child not in best or new_g < best[child]:
                best[child] = new_g
                heappush(frontier, (new_g + h(child), new_g, [*path, child]))
    return None
