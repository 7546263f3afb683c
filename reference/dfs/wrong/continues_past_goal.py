"""Searches below every child, then keeps the first path."""


def dfs(problem):
    seen = set()

    def visit(path):
        seen.add(path[-1])
        if problem.is_goal(path[-1]):
            return path
        children = problem.successors(path[-1])
        found = [visit([*path, child]) for child, _cost in children if child not in seen]
        return next(filter(None, found), None)

    return visit([problem.start])
