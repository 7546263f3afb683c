"""Costs are cut down to whole numbers."""

import heapq
import math


def ucs(problem):
    frontier, best = [(0, [problem.start])], {problem.start: 0}
    while frontier:
        g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            new_g = g + int(cost)
            if new_g < best.get(child, math.inf):
                best[child] = new_g
                heapq.heappush(frontier, (new_g, [*path, child]))
    return None
