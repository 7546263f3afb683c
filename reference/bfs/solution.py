from collections import deque

from searchlab.problem import Problem, State


def bfs(problem: Problem) -> list[State] | None:
    if problem.is_goal(problem.start):
        return [problem.start]
    parent: dict[State, State] = {}
    frontier = deque([problem.start])
    while frontier:
        state = frontier.popleft()
        for child, _cost in problem.successors(state):
            if child not in parent and child != problem.start:
                parent[child] = state
                if problem.is_goal(child):
                    return path_to(child, parent)
                frontier.append(child)
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
