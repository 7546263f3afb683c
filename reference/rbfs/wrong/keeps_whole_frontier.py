"""A* on the tree of routes."""

from heapq import heappop, heappush


def rbfs(problem, h):
    frontier = [(h(problem.start), 0, [problem.start])]
    while frontier:
        _f, g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if child not in path:
                heappush(frontier, (g + cost + h(child), g + cost, [*path, child]))
    return None
