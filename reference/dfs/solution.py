from searchlab.problem import Problem, State


def dfs(problem: Problem) -> list[State] | None:
    return dive(problem, [problem.start])


def dive(problem: Problem, path: list[State]) -> list[State] | None:
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            found = dive(problem, [*path, child])
            if found:
                return found
    return None
