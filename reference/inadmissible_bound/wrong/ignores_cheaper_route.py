"""Breadth-first from the goal."""


def overestimated_states(edges, goal, h):
    costs, queue = {goal: 0}, [goal]
    for state in queue:
        for source, target, cost in edges:
            if target == state and source not in costs:
                costs[source] = costs[state] + cost
                queue.append(source)
    return [state for state in costs if h[state] > costs[state]]
