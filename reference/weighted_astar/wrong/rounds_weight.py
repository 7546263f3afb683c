"""Cuts w down to a whole number."""

from heapq import heappop, heappush


def weighted_astar(problem, h, w):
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
                heappush(frontier, (g + cost + int(w) * h(child), g + cost, [*path, child]))
    return None
