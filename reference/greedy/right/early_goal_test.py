"""Stops when a goal is generated."""

from heapq import heappop, heappush


def greedy(problem, h):
    closed = set()
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _key, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        if state not in closed:
            closed.add(state)
            for child, cost in problem.successors(state):
                if problem.is_goal(child):
                    return [*path, child]
                heappush(frontier, (h(child), g + cost, [*path, child]))
    return None
