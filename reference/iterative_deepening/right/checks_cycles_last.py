"""Tests the limit before it looks for a cycle, and asks for successors twice."""


def descend(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    if path[-1] in path[:-1] or not problem.successors(path[-1]):
        return None
    results = []
    for child, _cost in problem.successors(path[-1]):
        results.append(descend(problem, [*path, child], limit - 1))
        if isinstance(results[-1], list):
            return results[-1]
    return "cutoff" if "cutoff" in results else None
