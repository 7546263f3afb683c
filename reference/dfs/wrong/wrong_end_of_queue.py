"""Takes the oldest path."""


def dfs(problem):
    stack = [[problem.start]]
    while stack:
        path = stack.pop(0)
        if problem.is_goal(path[-1]):
            return path
        stack += [[*path, child] for child, _ in problem.successors(path[-1]) if child not in path]
    return None
