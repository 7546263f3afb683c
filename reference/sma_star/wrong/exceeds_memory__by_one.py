"""Drops leaves until one node more than the memory is left."""

import math

from solution import Node, expand, forget, rank


def sma_star(problem, h, memory):
    tree = [Node([problem.start], 0, h(problem.start))]
    while (best := min(tree, key=rank)).f < math.inf:
        if problem.is_goal(best.path[-1]):
            return best.path
        tree += expand(problem, h, best, memory)
        while len(tree) - 1 > memory:
            worst = max((node for node in tree if not node.children), key=rank)
            tree.remove(worst)
            forget(worst)
    return None
