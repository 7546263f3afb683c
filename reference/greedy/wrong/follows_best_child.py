"""Depth first, trying the best-looking child first."""


def greedy(problem, h):
    stack, closed = [[problem.start]], set()
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            children = [child for child, _cost in problem.successors(path[-1])]
            stack += [[*path, child] for child in sorted(children, key=h, reverse=True)]
    return None
