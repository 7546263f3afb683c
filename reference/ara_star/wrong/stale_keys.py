"""Adds INCONS to a heap whose keys still use the old weight."""

import heapq

from solution import route_to


def ara_star(problem, h, weights):
    g, parent = {problem.start: 0}, {}
    heap, incons = [], {problem.start}
    for w in weights:
        heap = sorted(heap + [(g[s] + w * h(s), s) for s in incons])
        closed, incons = set(), set()
        while heap and heap[0][0] < g.get(problem.goal, float("inf")):
            state = heapq.heappop(heap)[1]
            if state in closed:
                continue
            closed.add(state)
            for child, cost in problem.successors(state):
                if child not in g or g[state] + cost < g[child]:
                    g[child], parent[child] = g[state] + cost, state
                    if child in closed:
                        incons.add(child)
                    else:
                        heapq.heappush(heap, (g[child] + w * h(child), child))
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
