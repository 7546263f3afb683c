from collections.abc import Callable
from heapq import heappop, heappush

from searchlab.problem import Problem, State


def weighted_astar(problem: Problem, h: Callable[[State], float], w: float) -> list[State] | None:
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    closed = set()
    frontier = [(w * h(problem.start), problem.start)]
    while frontier:
        _f, state = heappop(frontier)
        if problem.is_goal(state):
            return path_to(state, parent)
        if state in closed:
            continue
        closed.add(state)
        for child, cost in problem.successors(state):
            if child not in closed and (child not in g or g[state] + cost < g[child]):
                g[child], parent[child] = g[state] + cost, state
                heappush(frontier, (g[child] + w * h(child), child))
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
