"""Successors on the current path are kept."""

from solution import Branch


def children_of(problem, h, node):
    return [
        Branch([*node.path, state], node.g + cost, max(node.g + cost + h(state), node.value))
        for state, cost in problem.successors(node.path[-1])
    ]
