"""Values are g alone."""

import math

from solution import Branch, explore


def rbfs(problem, h):
    return explore(problem, h, Branch([problem.start], 0, 0), math.inf)


def children_of(problem, h, node):
    return [
        Branch([*node.path, state], node.g + cost, max(node.g + cost, node.value))
        for state, cost in problem.successors(node.path[-1])
        if state not in node.path
    ]
