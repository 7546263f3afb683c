"""A* with a limit on depth, and none on nodes."""

from heapq import heappop, heappush


def sma_star(problem, h, memory):
    frontier = [(h(problem.start), 0, [problem.start])]
    while frontier:
        _f, g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if child not in path and len(path) < memory:
                heappush(frontier, (g + cost + h(child), g + cost, [*path, child]))
    return None
