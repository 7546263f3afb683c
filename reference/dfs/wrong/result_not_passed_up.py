"""Drops the result of the recursive call."""


def dive(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            dive(problem, [*path, child])
    return None
