"""Each entry carries its path, and outdated entries are expanded again."""

from heapq import heappop, heappush


def weighted_astar(problem, h, w):
    best = {problem.start: 0}
    frontier = [(0, 0, [problem.start])]
    while frontier:
        _key, g, path = heappop(frontier)
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, cost in problem.successors(state):
            new_g = g + cost
            if child not in best or new_g < best[child]:
                best[child] = new_g
                heappush(frontier, (new_g + w * h(child), new_g, [*path, child]))
    return None
