"""f is g alone."""

import math

from solution import Node, forget, rank


def sma_star(problem, h, memory):
    tree = [Node([problem.start], 0, 0)]
    while (best := min(tree, key=rank)).f < math.inf:
        if problem.is_goal(best.path[-1]):
            return best.path
        tree += expand(problem, h, best, memory)
        while len(tree) > memory:
            worst = max((node for node in tree if not node.children), key=rank)
            tree.remove(worst)
            forget(worst)
    return None


def expand(problem, h, node, memory):
    born = []
    for state, cost in problem.successors(node.path[-1]):
        if state not in node.path and state not in node.children:
            path, g = ([*node.path, state], node.g + cost)
            f = max(g, node.lost.pop(state, node.f))
            fits = len(path) + (not problem.is_goal(state)) <= memory
            born.append(Node(path, g, f if fits else math.inf, node))
    node.children.update(child.path[-1] for child in born)
    node.f = math.inf
    return born
