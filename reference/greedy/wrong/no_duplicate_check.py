"""A tree search, on a graph."""

from heapq import heappop, heappush


def greedy(problem, h):
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _key, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, cost in problem.successors(state):
            heappush(frontier, (h(child), g + cost, [*path, child]))
    return None
