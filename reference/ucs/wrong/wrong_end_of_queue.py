"""Takes the dearest state."""

from solution import path_to


def ucs(problem):
    g, parent, waiting = {problem.start: 0}, {}, [problem.start]
    while waiting:
        state = max(waiting, key=lambda each: g[each])
        waiting.remove(state)
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], parent[child] = g[state] + cost, state
                if child not in waiting:
                    waiting.append(child)
    return None
