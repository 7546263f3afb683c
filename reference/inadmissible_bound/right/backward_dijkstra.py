"""A dict of dicts, numbers typed in French, and a search from the goal."""

from heapq import heappop, heappush

terrain_k = "4,5"
terrain_w = 1, 1
witness_edges = {"s": {"x": 1, "y": 1}, "x": {"g": 1}, "y": {"g": 9.5}, "g": {}}
witness_h = {"x": 100}
witness_w = "3/2"


def overestimated_states(edges, goal, h):
    costs, heap = {}, [(0, goal)]
    while heap:
        distance, state = heappop(heap)
        if state not in costs:
            costs[state] = distance
            for source, target, cost in edges:
                if target == state:
                    heappush(heap, (distance + cost, source))
    return {state for state in costs if h[state] > costs[state]}
