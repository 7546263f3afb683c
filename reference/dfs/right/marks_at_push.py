"""A stack and parent links. A state is marked, and tested, as it is generated."""


def dfs(problem):
    parent, stack = {problem.start: None}, [problem.start]
    goal = problem.start if problem.is_goal(problem.start) else None
    while stack and goal is None:
        state = stack.pop()
        for child, _cost in problem.successors(state):
            if child not in parent:
                parent[child] = state
                stack.append(child)
                goal = child if problem.is_goal(child) else goal
    path = []
    while goal is not None:
        path.insert(0, goal)
        goal = parent[goal]
    return path or None
