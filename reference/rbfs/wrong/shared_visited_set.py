"""A state that was expanded is never generated again."""

import math

from solution import Branch, explore

visited = set()


def rbfs(problem, h):
    visited.clear()
    return explore(problem, h, Branch([problem.start], 0, h(problem.start)), math.inf)


def children_of(problem, h, node):
    visited.add(node.path[-1])
    return [
        Branch([*node.path, state], node.g + cost, max(node.g + cost + h(state), node.value))
        for state, cost in problem.successors(node.path[-1])
        if state not in visited
    ]
