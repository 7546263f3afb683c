"""Asks for each state's successors once, and reopens a state from what it has stored."""

from functools import cache
from heapq import heappop, heappush


def astar(problem, h):
    steps = cache(problem.successors)
    frontier, best = [(h(problem.start), 0, [problem.start])], {problem.start: 0}
    while frontier:
        _f, g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in steps(path[-1]):
            if child not in best or g + cost < best[child]:
                best[child] = g + cost
                heappush(frontier, (g + cost + h(child), g + cost, [*path, child]))
    return None
