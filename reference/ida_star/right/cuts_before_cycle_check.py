"""Counts a looping route among the cuts, sorts children by f, and lists the infinite threshold."""

from math import inf


def ida_star(problem, h):
    def visit(state, g, path):
        children = problem.successors(state)
        if problem.is_goal(state):
            return path
        for f, child, cost in sorted((g + cost + h(c), c, cost) for c, cost in children):
            if f > thresholds[-1]:
                cuts.append(f)
            elif child not in path and (found := visit(child, g + cost, [*path, child])):
                return found
        return None

    thresholds = [float(h(problem.start))]
    while thresholds[-1] < inf:
        cuts = [inf]
        if path := visit(problem.start, 0, [problem.start]):
            return [path, thresholds]
        thresholds.append(min(cuts))
    return [None, thresholds]
