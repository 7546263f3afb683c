"""Keeps only an index for each state on the branch, and takes children in alphabetical order."""


def dfs(problem):
    path, tried = [problem.start], [0]
    while path and not problem.is_goal(path[-1]):
        children = sorted(problem.successors(path[-1]))
        if tried[-1] == len(children):
            del path[-1], tried[-1]
            continue
        child = children[tried[-1]][0]
        tried[-1] += 1
        if child not in path:
            path.append(child)
            tried.append(0)
    return path or None
