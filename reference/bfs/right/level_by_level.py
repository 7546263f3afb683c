"""One whole level at a time, in reverse order."""


def bfs(problem):
    routes = level = {problem.start: (problem.start,)}
    while level:
        for state, path in level.items():
            if problem.is_goal(state):
                return path
        level = {
            child: (*path, child)
            for state, path in sorted(level.items(), reverse=True)
            for child, _cost in problem.successors(state)
            if child not in routes
        }
        routes = routes | level
    return None
