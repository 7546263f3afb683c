"""Adds each estimate to the parent's priority."""

from heapq import heappop, heappush


def greedy(problem, h):
    frontier, seen = [(h(problem.start), [problem.start])], {problem.start}
    while frontier:
        priority, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child, _cost in problem.successors(path[-1]):
            if child not in seen:
                seen.add(child)
                heappush(frontier, (priority + h(child), [*path, child]))
    return None
