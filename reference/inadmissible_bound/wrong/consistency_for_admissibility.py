"""Tests each edge."""


def overestimated_states(edges, goal, h):
    return [a for a, b, cost in edges if h[a] > cost + h[b]]
