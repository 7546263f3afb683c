"""Searches forward from the goal."""

from solution import true_costs


def overestimated_states(edges, goal, h):
    costs = true_costs([(b, a, cost) for a, b, cost in edges], goal)
    return [state for state in h if h[state] > costs[state]]
