"""A tree search, on a graph."""


def bfs(problem):
    queue = [[problem.start]]
    while queue:
        path = queue.pop(0)
        if problem.is_goal(path[-1]):
            return path
        queue += [[*path, child] for child, _cost in problem.successors(path[-1])]
    return None
