"""Values are g alone."""

import math

from solution import Node, explore


def rbfs(problem, h):
    return explore(problem, h, Node([problem.start], 0, 0), math.inf)


def children_of(problem, h, node):
    return [
        Node([*node.path, state], node.g + cost, max(node.g + cost, node.value))
        for state, cost in problem.successors(node.path[-1])
        if state not in node.path
    ]
