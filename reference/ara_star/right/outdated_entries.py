"""Never skips an outdated entry, breaks ties at random, and ends a round by taking the goal."""

import heapq
import random

from solution import route_to


def ara_star(problem, h, weights):
    g, parent = {problem.start: 0}, {}
    pending = [problem.start]
    for w in weights:
        heap = [(g[state] + w * h(state), random.random(), state) for state in pending]
        heapq.heapify(heap)
        closed, incons = set(), []
        while heap and not problem.is_goal(heap[0][2]):
            state = heapq.heappop(heap)[2]
            closed.add(state)
            for child, cost in problem.successors(state):
                if child not in g or g[state] + cost < g[child]:
                    g[child], parent[child] = g[state] + cost, state
                    if child in closed:
                        incons.append(child)
                    else:
                        heapq.heappush(heap, (g[child] + w * h(child), random.random(), child))
        if heap:
            yield w, route_to(problem.goal, parent)
        pending = [entry[2] for entry in heap] + incons
