"""Tests the top of its heap under the new weight, but leaves the heap in its old order."""

import heapq

from solution import route_to


def ara_star(problem, h, weights):
    g, parent = {problem.start: 0}, {}
    heap, incons = [], {problem.start}
    for w in weights:
        for state in incons:
            heapq.heappush(heap, (g[state] + w * h(state), state))
        closed, incons = set(), set()
        while heap and g[heap[0][1]] + w * h(heap[0][1]) < g.get(problem.goal, float("inf")):
            state = heapq.heappop(heap)[1]
            if state in closed:
                continue
            closed.add(state)
            for child, cost in problem.successors(state):
                if child not in g or g[state] + cost < g[child]:
                    g[child], parent[child] = g[state] + cost, state
                    if child in closed:
                        incons.add(child)
                    elif child != problem.goal:
                        heapq.heappush(heap, (g[child] + w * h(child), child))
        if problem.goal in g:
            yield w, route_to(problem.goal, parent)
