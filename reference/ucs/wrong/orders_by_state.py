"""Puts the state before its cost in each entry."""

from heapq import heappop, heappush


def ucs(problem):
    frontier, best = [(problem.start, 0, [problem.start])], {problem.start: 0}
    while frontier:
        state, g, path = heappop(frontier)
        if problem.is_goal(state):
            return path
        if g > best[state]:
            continue
        for child, cost in problem.successors(state):
            if child not in best or g + cost < best[child]:
                best[child] = g + cost
                heappush(frontier, (child, g + cost, [*path, child]))
    return None
