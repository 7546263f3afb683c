import math
from collections.abc import Callable
from heapq import heappop, heappush

from searchlab import Graph
from searchlab.problem import State


class Side:
    def __init__(self, end: State, steps: Callable[[State], list[tuple[State, float]]]) -> None:
        self.steps = steps
        self.g: dict[State, float] = {end: 0}
        self.parent: dict[State, State] = {}
        self.frontier: list[tuple[float, State]] = [(0, end)]


def bidirectional(problem: Graph) -> list[State] | None:
    forward = Side(problem.start, problem.successors)
    backward = Side(problem.goal, problem.predecessors)
    best, meeting = 0 if problem.start == problem.goal else math.inf, problem.start
    side, other = forward, backward
    while least(forward) + least(backward) < best:
        for state in expand(side):
            through = side.g[state] + other.g.get(state, math.inf)
            if through < best:
                best, meeting = through, state
        side, other = other, side
    return join(forward, backward, meeting) if best < math.inf else None


def least(side: Side) -> float:
    while side.frontier and side.frontier[0][0] > side.g[side.frontier[0][1]]:
        heappop(side.frontier)
    return side.frontier[0][0] if side.frontier else math.inf


def expand(side: Side) -> list[State]:
    """The states whose g has fallen."""
    g, state = heappop(side.frontier)
    improved = []
    for child, cost in side.steps(state):
        if g + cost < side.g.get(child, math.inf):
            side.g[child], side.parent[child] = g + cost, state
            heappush(side.frontier, (g + cost, child))
            improved.append(child)
    return improved


def join(forward: Side, backward: Side, meeting: State) -> list[State]:
    return trail(forward, meeting)[::-1] + trail(backward, meeting)[1:]


def trail(side: Side, state: State) -> list[State]:
    states = [state]
    while states[-1] in side.parent:
        states.append(side.parent[states[-1]])
    return states
