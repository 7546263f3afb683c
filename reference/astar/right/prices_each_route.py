"""Keeps no g with its entries: it prices each route through successors, and prints the result."""

from heapq import heappop, heappush
from itertools import pairwise


def price(problem, path):
    return sum(dict(problem.successors(state))[following] for state, following in pairwise(path))


def astar(problem, h):
    frontier, best = [(h(problem.start), [problem.start])], {problem.start: 0}
    while frontier:
        path = heappop(frontier)[1]
        if price(problem, path) > best[path[-1]]:
            continue
        if problem.is_goal(path[-1]):
            print(problem, "has", len(problem.states), "states. The cost is", problem.cost(path))
            return path
        for child, _cost in problem.successors(path[-1]):
            if child not in path and (g := price(problem, [*path, child])) < best.get(child, 1e99):
                best[child] = g
                heappush(frontier, (g + h(child), [*path, child]))
    return None
