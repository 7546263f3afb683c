"""Descends into every child."""


def dive(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child is not None:
            found = dive(problem, [*path, child])
            if found:
                return found
    return None
