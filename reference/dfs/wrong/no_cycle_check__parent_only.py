"""Avoids only the parent."""


def dive(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path[-2:]:
            found = dive(problem, [*path, child])
            if found:
                return found
    return None
