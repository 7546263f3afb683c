from collections.abc import Callable
from heapq import heappop, heappush

from searchlab.problem import Problem, State


def greedy(problem: Problem, h: Callable[[State], float]) -> list[State] | None:
    parent: dict[State, State] = {}
    frontier = [(h(problem.start), problem.start)]
    while frontier:
        _h, state = heappop(frontier)
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, _cost in problem.successors(state):
            if child not in parent and child != problem.start:
                parent[child] = state
                heappush(frontier, (h(child), child))
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
