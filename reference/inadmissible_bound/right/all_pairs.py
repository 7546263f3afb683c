"""A huge factor, adjacency lists with a cycle, and Floyd and Warshall."""

from itertools import product

terrain_k = 1e6
terrain_w = 1.25
witness_edges = {"S": [(1, 2), (2, 2)], 1: [("S", 2), ("G", 2)], 2: [("G", 50)]}
witness_h = {"S": 4, 1: 1000, 2: 1}
witness_w = 12


def overestimated_states(edges, goal, h):
    cost = {(a, b): 0 if a == b else float("inf") for a, b in product(h, h)}
    cost |= {(a, b): step for a, b, step in edges}
    for via, a, b in product(h, h, h):
        cost[a, b] = min(cost[a, b], cost[a, via] + cost[via, b])
    return tuple(sorted(state for state in h if h[state] > cost[state, goal]))
