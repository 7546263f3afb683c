"""A stack in random order. At the limit, it reports a cutoff only if a child is left to try.

The limit starts at 1.
"""

import itertools
import random


def depth_limited(problem, limit):
    stack, cut = [(problem.start,)], False
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        children = [child for child, _cost in problem.successors(path[-1]) if child not in path]
        if len(path) > limit:
            cut = cut or bool(children)
        else:
            stack += [(*path, child) for child in random.sample(children, len(children))]
    return "cutoff" if cut else None


def iterative_deepening(problem):
    results = (depth_limited(problem, limit) for limit in itertools.count(1))
    return next(result for result in results if result != "cutoff")
