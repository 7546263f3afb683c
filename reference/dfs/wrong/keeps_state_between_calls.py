"""Its visited set is a global."""

visited = set()


def dive(problem, path):
    visited.add(path[0])
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in visited:
            visited.add(child)
            found = dive(problem, [*path, child])
            if found:
                return found
    return None
