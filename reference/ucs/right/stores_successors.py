"""Asks for each state's successors once, and reads a route's cost from what it has stored."""

from functools import cache
from heapq import heappop, heappush
from itertools import pairwise


def ucs(problem):
    steps = cache(lambda state: dict(problem.successors(state)))
    frontier, closed = [(0, [problem.start])], set()
    while frontier:
        path = heappop(frontier)[1]
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for child in steps(path[-1]):
                route = [*path, child]
                heappush(frontier, (sum(steps(a)[b] for a, b in pairwise(route)), route))
    return None
