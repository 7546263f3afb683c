"""Prunes with the least g ever seen for each state."""

import math

from solution import Branch, explore

least_g = {}


def rbfs(problem, h):
    least_g.clear()
    return explore(problem, h, Branch([problem.start], 0, h(problem.start)), math.inf)


def children_of(problem, h, node):
    least_g[node.path[-1]] = node.g
    return [
        Branch([*node.path, state], node.g + cost, max(node.g + cost + h(state), node.value))
        for state, cost in problem.successors(node.path[-1])
        if node.g + cost <= least_g.get(state, math.inf)
    ]
