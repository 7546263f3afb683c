"""Returns an empty list for no path."""


def dive(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            found = dive(problem, [*path, child])
            if found:
                return found
    return []
