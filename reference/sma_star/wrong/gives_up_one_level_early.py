"""A goal at the last depth is ruled out too."""

import math

from solution import Node


def expand(problem, h, node, memory):
    born = []
    for state, cost in problem.successors(node.path[-1]):
        if state not in node.path and state not in node.children:
            path, g = ([*node.path, state], node.g + cost)
            f = max(g + h(state), node.lost.pop(state, node.f))
            fits = len(path) < memory
            born.append(Node(path, g, f if fits else math.inf, node))
    node.children.update(child.path[-1] for child in born)
    node.f = math.inf
    return born
