"""Keeps the least g of each state through all iterations, and drops only dearer routes."""


def ida_star(problem, h):
    best, thresholds = {}, []

    def paths(path, g):
        state = path[-1]
        if g > best.get(state, g):
            return
        best[state] = g
        if g + h(state) > thresholds[-1]:
            cuts.append(g + h(state))
        elif problem.is_goal(state):
            yield path
        else:
            for child, cost in reversed(problem.successors(state)):
                yield from paths([*path, child], g + cost)

    cuts = [h(problem.start)]
    while cuts:
        thresholds.append(min(cuts))
        cuts.clear()
        for path in paths([problem.start], 0):
            return path, thresholds
    return None, thresholds
