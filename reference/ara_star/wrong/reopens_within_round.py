"""Has no INCONS: an improved state goes straight back to OPEN."""

import heapq

from solution import route_to


def ara_star(problem, h, weights):
    g, parent = {problem.start: 0}, {}
    heap = [(0, problem.start)]
    for w in weights:
        heap = sorted((g[s] + w * h(s), s) for s in {s for _, s in heap})
        closed = set()
        while heap and heap[0][0] < g.get(problem.goal, float("inf")):
            state = heapq.heappop(heap)[1]
            if state in closed:
                continue
            closed.add(state)
            for child, cost in problem.successors(state):
                if child not in g or g[state] + cost < g[child]:
                    g[child], parent[child] = g[state] + cost, state
                    closed.discard(child)
                    heapq.heappush(heap, (g[child] + w * h(child), child))
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
