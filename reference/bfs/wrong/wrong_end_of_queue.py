"""A stack in place of a queue."""


def bfs(problem):
    queue, closed = [[problem.start]], set()
    while queue:
        path = queue.pop()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            queue += [[*path, child] for child, _cost in problem.successors(path[-1])]
    return None
