"""Keeps the last child's result only."""


def descend(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = None
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            found = descend(problem, [*path, child], limit - 1)
            outcome = found
            if found and found != "cutoff":
                return found
    return outcome
