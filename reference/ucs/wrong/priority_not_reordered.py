"""Lowers g, but leaves the old entry in the heap."""

from heapq import heappop, heappush

from solution import path_to


def ucs(problem):
    g, parent, frontier = {problem.start: 0}, {}, [(0, problem.start)]
    while frontier:
        _key, state = heappop(frontier)
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], parent[child] = g[state] + cost, state
                if all(child != waiting for _key, waiting in frontier):
                    heappush(frontier, (g[child], child))
    return None
