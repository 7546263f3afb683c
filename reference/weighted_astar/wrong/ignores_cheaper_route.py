"""The first route to a state is the only one."""

from solution import path_to


def weighted_astar(problem, h, w):
    g, parent, waiting = {problem.start: 0}, {}, [problem.start]
    while waiting:
        state = min(waiting, key=lambda each: g[each] + w * h(each))
        waiting.remove(state)
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, cost in problem.successors(state):
            if child not in g:
                g[child], parent[child] = g[state] + cost, state
                waiting.append(child)
    return None
