"""Only a dead end's value is backed up."""

import math

from solution import children_of


def explore(problem, h, node, limit):
    if problem.is_goal(node.path[-1]):
        return node.path
    children = children_of(problem, h, node)
    while True:
        children.sort(key=lambda child: child.value)
        least, second, *_others = [*(child.value for child in children), math.inf, math.inf]
        if least > limit or least == math.inf:
            if least == math.inf:
                node.value = least
            return None
        if path := explore(problem, h, children[0], min(limit, second)):
            return path
