"""Never reports a failure."""


def descend(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = "cutoff"
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            found = descend(problem, [*path, child], limit - 1)
            if found == "cutoff":
                outcome = found
            elif found:
                return found
    return outcome
