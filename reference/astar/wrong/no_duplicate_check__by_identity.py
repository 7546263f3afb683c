"""Looks for the node among those expanded, and each node is new."""

from dataclasses import dataclass, field
from queue import PriorityQueue


@dataclass(order=True, unsafe_hash=True)
class Node:
    key: float
    age: int
    state: object = field(compare=False)
    g: float = field(compare=False)
    parent: object = field(compare=False)

    def path(self):
        return (*(self.parent.path() if self.parent else ()), self.state)


def astar(problem, h):
    frontier, expanded, age = PriorityQueue(), {}, 0
    frontier.put(Node(0, age, problem.start, 0, None))
    while not frontier.empty():
        node = frontier.get()
        if problem.is_goal(node.state):
            return node.path()
        if node in expanded:
            continue
        expanded[node] = node.g
        for child, cost in reversed(problem.successors(node.state)):
            age -= 1
            frontier.put(Node(node.g + cost + h(child), age, child, node.g + cost, node))
    return None
