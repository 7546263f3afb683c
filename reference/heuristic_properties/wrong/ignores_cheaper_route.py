"""Breadth-first search, adding up costs."""

from solution import steps_of


def true_costs(roads, goal):
    costs, queue = {goal: 0}, [goal]
    for town in queue:
        for road in roads:
            for a, b, cost in steps_of([road]):
                if a == town and b not in costs:
                    costs[b] = costs[a] + cost
                    queue.append(b)
    return costs
