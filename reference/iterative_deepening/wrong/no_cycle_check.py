"""Avoids only the parent."""


def descend(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = None
    for child, _cost in problem.successors(path[-1]):
        if child not in path[-2:]:
            found = descend(problem, [*path, child], limit - 1)
            if found == "cutoff":
                outcome = found
            elif found:
                return found
    return outcome
