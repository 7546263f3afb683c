"""On a tie, the heap compares two dictionaries."""

from heapq import heappop, heappush


def astar(problem, h):
    best = {problem.start: 0}
    frontier = [(0, {"g": 0, "path": [problem.start]})]
    while frontier:
        _key, node = heappop(frontier)
        g, path = node["g"], node["path"]
        state = path[-1]
        if problem.is_goal(state):
            return path
        for child, cost in problem.successors(state):
            new_g = g + cost
            if child not in best or new_g < best[child]:
                best[child] = new_g
                heappush(frontier, (new_g + h(child), {"g": new_g, "path": [*path, child]}))
    return None
