"""Lists the states with no path."""

from solution import true_costs


def overestimated_states(edges, goal, h):
    costs = true_costs(edges, goal)
    return [state for state in h if h[state] > costs[state] or costs[state] == float("inf")]
