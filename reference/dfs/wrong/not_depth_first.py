"""Takes the cheapest path."""


def dfs(problem):
    waiting = [(0, [problem.start])]
    while waiting:
        g, path = waiting.pop()
        if problem.is_goal(path[-1]):
            return path
        for child, cost in problem.successors(path[-1]):
            if child not in path:
                waiting.append((g + cost, [*path, child]))
        waiting.sort(reverse=True)
    return None
