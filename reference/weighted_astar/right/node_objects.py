"""Nodes in a PriorityQueue, newest first, with the children in reverse."""

from dataclasses import dataclass, field
from queue import PriorityQueue


@dataclass(order=True)
class Node:
    key: float
    age: int
    state: object = field(compare=False)
    g: float = field(compare=False)
    parent: object = field(compare=False)

    def path(self):
        return (*(self.parent.path() if self.parent else ()), self.state)


def weighted_astar(problem, h, w):
    frontier, expanded, age = PriorityQueue(), {}, 0
    frontier.put(Node(0, age, problem.start, 0, None))
    while not frontier.empty():
        node = frontier.get()
        if problem.is_goal(node.state):
            return node.path()
        if node.state in expanded and expanded[node.state] <= node.g:
            continue
        expanded[node.state] = node.g
        for child, cost in reversed(problem.successors(node.state)):
            age -= 1
            frontier.put(Node(node.g + cost + w * h(child), age, child, node.g + cost, node))
    return None
