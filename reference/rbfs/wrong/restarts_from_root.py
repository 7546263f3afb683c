"""IDA*."""

import math


def rbfs(problem, h):
    bound = h(problem.start)
    while bound < math.inf:
        stack, beyond = [(0, [problem.start])], math.inf
        while stack:
            g, path = stack.pop()
            if g + h(path[-1]) > bound:
                beyond = min(beyond, g + h(path[-1]))
            elif problem.is_goal(path[-1]):
                return path
            else:
                steps = problem.successors(path[-1])
                stack += [(g + cost, [*path, child]) for child, cost in steps if child not in path]
        bound = beyond
    return None
