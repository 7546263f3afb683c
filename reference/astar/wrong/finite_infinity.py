"""Writes a large number for infinity."""

from heapq import heappop, heappush


def astar(problem, h):
    best, frontier = {problem.start: 0}, [(0, 0, [problem.start])]
    while frontier:
        _f, g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if g + cost < best.get(child, 999_999):
                best[child] = g + cost
                heappush(frontier, (g + cost + h(child), g + cost, [*path, child]))
    return None
