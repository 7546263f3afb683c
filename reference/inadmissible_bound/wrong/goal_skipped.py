"""Assumes that h is 0 at the goal."""

from solution import true_costs


def overestimated_states(edges, goal, h):
    costs = true_costs(edges, goal)
    return [state for state in h if state != goal and h[state] > costs[state]]
