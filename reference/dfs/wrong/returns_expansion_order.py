"""Never takes a dead end off its path."""


def dive(problem, path):
    if problem.is_goal(path[-1]):
        return path
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            path.append(child)
            found = dive(problem, path)
            if found:
                return found
    return None
