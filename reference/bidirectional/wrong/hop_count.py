"""Two breadth-first searches."""

import math
from heapq import heappop, heappush


def expand(side):
    g, state = heappop(side.frontier)
    improved = []
    for child, _cost in side.steps(state):
        if g + 1 < side.g.get(child, math.inf):
            side.g[child], side.parent[child] = (g + 1, state)
            heappush(side.frontier, (g + 1, child))
            improved.append(child)
    return improved
