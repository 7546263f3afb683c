"""The first route to a state is kept."""

from heapq import heappop, heappush


def expand(side):
    g, state = heappop(side.frontier)
    improved = []
    for child, cost in side.steps(state):
        if child not in side.g:
            side.g[child], side.parent[child] = (g + cost, state)
            heappush(side.frontier, (g + cost, child))
            improved.append(child)
    return improved
