"""The latest route to a waiting state wins, cheaper or not."""

from solution import path_to


def astar(problem, h):
    g, parent, waiting = {problem.start: 0}, {}, [problem.start]
    while waiting:
        state = min(waiting, key=lambda each: g[each] + h(each))
        waiting.remove(state)
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, cost in problem.successors(state):
            if child not in g or child in waiting:
                g[child], parent[child] = g[state] + cost, state
                if child not in waiting:
                    waiting.append(child)
    return None
