"""Counts steps in place of their costs."""

from solution import path_to


def astar(problem, h):
    g, parent, waiting = {problem.start: 0}, {}, [problem.start]
    while waiting:
        state = min(waiting, key=lambda each: g[each] + h(each))
        waiting.remove(state)
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, _cost in problem.successors(state):
            if child not in g or g[state] + 1 < g[child]:
                g[child], parent[child] = g[state] + 1, state
                if child not in waiting:
                    waiting.append(child)
    return None
