"""Takes a route that ties with the best one."""

from heapq import heappop, heappush
from math import inf


def astar(problem, h):
    best, frontier = {problem.start: 0}, [(0, 0, [problem.start])]
    while frontier:
        _f, g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if g + cost <= best.get(child, inf):
                best[child] = g + cost
                heappush(frontier, (g + cost + h(child), g + cost, [*path, child]))
    return None
