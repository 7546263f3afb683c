"""A stack of paths in random order, with one visited set. It expands the goal too."""

import random


def dfs(problem):
    stack, visited = [(problem.start,)], set()
    while stack:
        path = stack.pop()
        if path[-1] in visited:
            continue
        visited.add(path[-1])
        children = problem.successors(path[-1])
        if problem.is_goal(path[-1]):
            return path
        random.shuffle(children)
        stack += [(*path, child) for child, _cost in children]
    return None
