"""Parent links, the goal tested when it is generated, and no second chance for a cut state."""

from heapq import nsmallest


def beam_search(problem, h, k):
    if problem.is_goal(problem.start):
        return (problem.start,)
    parent, beam = {problem.start: None}, [problem.start]
    while beam:
        level = []
        for state in beam:
            for child, _cost in problem.successors(state):
                if child in parent:
                    continue
                parent[child] = state
                level.append((h(child), child))
                if problem.is_goal(child):
                    path = (child,)
                    while parent[path[0]] is not None:
                        path = (parent[path[0]], *path)
                    return path
        beam = [state for _h, state in nsmallest(k, level)]
    return None
