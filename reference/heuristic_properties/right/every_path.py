"""Tries every path, yields the steps, and combines in place."""

from solution import steps_of


def is_admissible(roads, goal, h):
    def holds(path, cost):
        return h[path[-1]] <= cost and all(
            holds([*path, b], cost + more)
            for a, b, more in steps_of(roads)
            if a == path[-1] and b not in path
        )

    return holds([goal], 0)


def inconsistent_steps(roads, h):
    for a, b, cost in steps_of(roads):
        if h[a] - h[b] > cost:
            yield [a, b]


def combine_heuristics(heuristics):
    best = heuristics.pop()
    for h in heuristics:
        best.update({town: value for town, value in h.items() if value > best[town]})
    return best
