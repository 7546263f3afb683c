from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf

from searchlab.problem import Problem, State


def ara_star(
    problem: Problem, h: Callable[[State], float], weights: Sequence[float]
) -> Iterator[tuple[float, list[State]]]:
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    waiting = {problem.start}
    for w in weights:
        waiting |= improve_path(problem, h, w, g, parent, waiting)
        if problem.goal not in g:
            return
        yield w, route_to(problem.goal, parent)


def improve_path(
    problem: Problem,
    h: Callable[[State], float],
    w: float,
    g: dict[State, float],
    parent: dict[State, State],
    waiting: set[State],
) -> set[State]:
    """One round. Returns INCONS."""
    heap = sorted((g[state] + w * h(state), state) for state in waiting)
    closed, incons = set(), set()
    while heap and heap[0][0] < g.get(problem.goal, inf):
        _key, state = heappop(heap)
        if state in closed:
            continue
        waiting.remove(state)
        closed.add(state)
        for child, cost in problem.successors(state):
            if g[state] + cost < g.get(child, inf):
                g[child], parent[child] = g[state] + cost, state
                if child in closed:
                    incons.add(child)
                else:
                    waiting.add(child)
                    heappush(heap, (g[child] + w * h(child), child))
    return incons


def route_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
