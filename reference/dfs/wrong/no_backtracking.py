"""Returns whatever the first child gives."""


def descend(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            return descend(problem, [*path, child])
    return None
