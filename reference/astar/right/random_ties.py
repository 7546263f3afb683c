"""Ties fall at random, and each child's cost is asked for again."""

import random


def astar(problem, h):
    routes = {problem.start: (0, [problem.start])}
    waiting = {problem.start: 0}
    while waiting:
        least = min(waiting.values())
        state = random.choice([each for each in waiting if waiting[each] == least])
        del waiting[state]
        g, path = routes[state]
        if problem.is_goal(state):
            return path
        for child, _cost in problem.successors(state):
            new_g = g + dict(problem.successors(state))[child]
            if child not in routes or new_g < routes[child][0]:
                routes[child] = (new_g, [*path, child])
                waiting[child] = new_g + h(child)
    return None
