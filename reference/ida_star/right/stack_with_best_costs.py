"""A stack, in random order. A route no cheaper than one already pushed is dropped."""

import random


def ida_star(problem, h):
    thresholds = [h(problem.start)]
    while True:
        stack, best, cuts = [(0, (problem.start,))], {problem.start: 0}, []
        while stack:
            g, path = stack.pop()
            if g > best[path[-1]]:
                continue
            if g + h(path[-1]) > thresholds[-1]:
                cuts.append(g + h(path[-1]))
                continue
            if problem.is_goal(path[-1]):
                return path, tuple(thresholds)
            children = problem.successors(path[-1])
            random.shuffle(children)
            for child, cost in children:
                if g + cost < best.get(child, float("inf")):
                    best[child] = g + cost
                    stack.append((g + cost, (*path, child)))
        if not cuts:
            return None, tuple(thresholds)
        thresholds.append(min(cuts))
