import math
from collections.abc import Callable
from dataclasses import dataclass

from searchlab.problem import Problem, State

Heuristic = Callable[[State], float]


@dataclass
class Branch:
    path: list[State]
    g: float
    value: float


def rbfs(problem: Problem, h: Heuristic) -> list[State] | None:
    return explore(problem, h, Branch([problem.start], 0, h(problem.start)), math.inf)


def explore(problem: Problem, h: Heuristic, node: Branch, limit: float) -> list[State] | None:
    """A path to a goal, or None once the node's value is backed up."""
    if problem.is_goal(node.path[-1]):
        return node.path
    children = children_of(problem, h, node)
    while True:
        children.sort(key=lambda child: child.value)
        least, second, *_others = [*(child.value for child in children), math.inf, math.inf]
        if least > limit or least == math.inf:
            node.value = least
            return None
        if path := explore(problem, h, children[0], min(limit, second)):
            return path


def children_of(problem: Problem, h: Heuristic, node: Branch) -> list[Branch]:
    return [
        Branch([*node.path, state], node.g + cost, max(node.g + cost + h(state), node.value))
        for state, cost in problem.successors(node.path[-1])
        if state not in node.path
    ]
