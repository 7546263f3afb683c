from searchlab.problem import Problem, State


def dfs(problem: Problem) -> list[State] | None:
    return descend(problem, [problem.start])


def descend(problem: Problem, path: list[State]) -> list[State] | None:
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            found = descend(problem, [*path, child])
            if found:
                return found
    return None
