"""Keeps the keys of the first round, and pops until it has got the goal out again."""

import heapq

from solution import route_to


def ara_star(problem, h, weights):
    g, parent = {problem.start: 0}, {}
    heap, incons = [], {problem.start}
    for w in weights:
        for state in incons:
            heapq.heappush(heap, (g[state] + w * h(state), state))
        closed, incons = set(), set()
        while heap:
            state = heapq.heappop(heap)[1]
            if state == problem.goal:
                break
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
