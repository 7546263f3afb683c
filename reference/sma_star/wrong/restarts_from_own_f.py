"""The remembered value says when a child comes back, but is not given to it."""

import math

from solution import Node


def expand(problem, h, node, memory):
    born = []
    for state, cost in problem.successors(node.path[-1]):
        if state not in node.path and state not in node.children:
            if node.lost.get(state, node.f) > node.f:
                continue
            path, g = [*node.path, state], node.g + cost
            f = g + h(state) if node.lost.pop(state, None) else max(g + h(state), node.f)
            fits = len(path) + (not problem.is_goal(state)) <= memory
            born.append(Node(path, g, f if fits else math.inf, node))
    node.children.update(child.path[-1] for child in born)
    node.f = min(node.lost.values(), default=math.inf)
    return born
