"""Adds the last step's cost to h."""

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
                heappush(frontier, (cost + h(child), g + cost, [*path, child]))
    return None
