"""A*, which lists each rise of f as a threshold."""

from heapq import heappop, heappush


def ida_star(problem, h):
    thresholds = [h(problem.start)]
    heap = [(thresholds[0], 0, [problem.start])]
    while heap:
        f, g, path = heappop(heap)
        if f > thresholds[-1]:
            thresholds.append(f)
        if problem.is_goal(path[-1]):
            return path, thresholds
        for child, cost in problem.successors(path[-1]):
            if child not in path:
                heappush(heap, (g + cost + h(child), g + cost, [*path, child]))
    return None, thresholds
