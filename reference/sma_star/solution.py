import math
from collections.abc import Callable
from dataclasses import dataclass, field

from searchlab.problem import Problem, State

Heuristic = Callable[[State], float]


@dataclass(eq=False)
class Node:
    """`f` is the least that its missing children can lead to. `lost` has the dropped ones' f."""

    path: list[State]
    g: float
    f: float
    parent: "Node | None" = None
    children: set[State] = field(default_factory=set)
    lost: dict[State, float] = field(default_factory=dict)


def sma_star(problem: Problem, h: Heuristic, memory: int) -> list[State] | None:
    tree = [Node([problem.start], 0, h(problem.start))]
    while (best := min(tree, key=rank)).f < math.inf:
        if problem.is_goal(best.path[-1]):
            return best.path
        tree += expand(problem, h, best, memory)
        while len(tree) > memory:
            worst = max((node for node in tree if not node.children), key=rank)
            tree.remove(worst)
            forget(worst)
    return None


def rank(node: Node) -> tuple[float, int]:
    return node.f, -len(node.path)


def expand(problem: Problem, h: Heuristic, node: Node, memory: int) -> list[Node]:
    born = []
    for state, cost in problem.successors(node.path[-1]):
        if state not in node.path and state not in node.children:
            path, g = [*node.path, state], node.g + cost
            f = max(g + h(state), node.lost.pop(state, node.f))
            fits = len(path) + (not problem.is_goal(state)) <= memory
            born.append(Node(path, g, f if fits else math.inf, node))
    node.children.update(child.path[-1] for child in born)
    node.f = math.inf
    return born


def forget(leaf: Node) -> None:
    if parent := leaf.parent:
        parent.children.remove(leaf.path[-1])
        parent.lost[leaf.path[-1]] = leaf.f
        parent.f = min(parent.f, leaf.f)
