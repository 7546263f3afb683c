"""A node asks for its successors once, and keeps the list for as long as it is in memory."""

import math


class Node:
    def __init__(self, path, g, f, parent):
        self.path, self.g, self.f, self.parent = path, g, f, parent
        self.costs, self.missing, self.children = None, {}, 0

    def rank(self):
        waiting = self.f if self.costs is None else min(self.missing.values(), default=math.inf)
        return waiting, -len(self.path)


def sma_star(problem, h, memory):
    tree = [Node([problem.start], 0, h(problem.start), None)]
    while (best := min(tree, key=Node.rank)).rank()[0] < math.inf:
        if problem.is_goal(best.path[-1]):
            return best.path
        if best.costs is None:
            best.costs = dict(problem.successors(best.path[-1]))
            for state, cost in best.costs.items():
                fits = len(best.path) + 1 + (not problem.is_goal(state)) <= memory
                if fits and state not in best.path:
                    best.missing[state] = max(best.f, best.g + cost + h(state))
            continue
        if len(tree) >= memory:
            leaves = (node for node in tree if not node.children and node is not best)
            tree.remove(worst := max(leaves, key=Node.rank))
            worst.parent.missing[worst.path[-1]] = worst.rank()[0]
            worst.parent.children -= 1
        state = min(best.missing, key=best.missing.get)
        f = best.missing.pop(state)
        tree.append(Node([*best.path, state], best.g + best.costs[state], f, best))
        best.children += 1
    return None
