from collections.abc import Callable
from heapq import heappop, heappush

from searchlab.problem import Problem, State


def astar(problem: Problem, h: Callable[[State], float]) -> list[State] | None:
    best: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    frontier = [(h(problem.start), problem.start, best[problem.start])]
    while frontier:
        _f, state, g = heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return path_to(state, parent)
        for child, cost in problem.successors(state):
            if child not in best or g + cost < best[child]:
                best[child], parent[child] = g + cost, state
                heappush(frontier, (g + cost + h(child), child, g + cost))
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
