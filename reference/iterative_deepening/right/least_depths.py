"""Drops a route no shorter than one already pushed, and starts at the limit 1."""


def depth_limited(problem, limit):
    stack, depth, result = [[problem.start]], {problem.start: 0}, None
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if len(path) - 1 == limit:
            result = "cutoff"
            continue
        for child, _cost in sorted(problem.successors(path[-1]), reverse=True):
            if len(path) < depth.get(child, limit + 1):
                depth[child] = len(path)
                stack.append([*path, child])
    return result


def iterative_deepening(problem):
    limit = 1
    while (result := depth_limited(problem, limit)) == "cutoff":
        limit += 1
    return result
