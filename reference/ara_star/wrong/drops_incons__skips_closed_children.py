"""Does not look at a route to a closed state."""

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
                if child not in closed and g[state] + cost < g.get(child, float("inf")):
                    g[child], parent[child] = g[state] + cost, state
                    heapq.heappush(heap, (g[child] + w * h(child), child))
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
