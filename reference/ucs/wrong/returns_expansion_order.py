"""Returns the states that it visited."""

from heapq import heappop, heappush


def ucs(problem):
    closed = []
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _key, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return [*closed, state]
        if state not in closed:
            closed.append(state)
            for child, cost in problem.successors(state):
                heappush(frontier, (g + cost, g + cost, [*path, child]))
    return None
