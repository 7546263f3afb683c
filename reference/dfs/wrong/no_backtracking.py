"""Returns whatever the first child gives."""


def dive(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            return dive(problem, [*path, child])
    return None
