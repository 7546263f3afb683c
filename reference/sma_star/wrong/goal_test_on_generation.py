"""Stops when a child is a goal."""

import math

from solution import Node, expand, forget, rank


def sma_star(problem, h, memory):
    tree = [Node([problem.start], 0, h(problem.start))]
    while (best := min(tree, key=rank)).f < math.inf:
        if problem.is_goal(best.path[-1]):
            return best.path
        tree += expand(problem, h, best, memory)
        for node in tree:
            if problem.is_goal(node.path[-1]) and node.f < math.inf:
                return node.path
        while len(tree) > memory:
            worst = max((node for node in tree if not node.children), key=rank)
            tree.remove(worst)
            forget(worst)
    return None
