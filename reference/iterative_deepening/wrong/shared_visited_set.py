"""One visited set for all the branches."""


def depth_limited(problem, limit):
    return descend(problem, [problem.start], limit, set())


def descend(problem, path, limit, visited):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    visited.add(path[-1])
    outcome = None
    for child, _cost in problem.successors(path[-1]):
        if child not in visited:
            found = descend(problem, [*path, child], limit - 1, visited)
            if found == "cutoff":
                outcome = found
            elif found:
                return found
    return outcome
