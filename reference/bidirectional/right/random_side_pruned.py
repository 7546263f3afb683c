"""A coin picks the side, a scan picks the state, and hopeless children are not kept."""

import math
import random


def bidirectional(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    sides = [
        ({end: 0}, {end: 0}, {end: [end]}, steps)
        for end, steps in (
            (problem.start, problem.successors),
            (problem.goal, problem.predecessors),
        )
    ]
    best, path = math.inf, None
    while sum(min(side[0].values(), default=math.inf) for side in sides) < best:
        (waiting, g, route, steps), (_, other_g, other_route, _) = random.sample(sides, 2)
        state = min(waiting, key=lambda each: (waiting[each], random.random()))
        del waiting[state]
        for child, cost in reversed(steps(state)):
            if g[state] + cost < min(g.get(child, math.inf), best):
                waiting[child] = g[child] = g[state] + cost
                route[child] = [*route[state], child]
                if g[child] + other_g.get(child, math.inf) < best:
                    best, path = g[child] + other_g[child], route[state] + other_route[child][::-1]
    return path if path is None or path[0] == problem.start else path[::-1]
