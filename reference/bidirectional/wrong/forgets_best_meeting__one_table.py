"""Picks its meeting by a cost whose two halves both come from the forward table."""

import math

from solution import Side, expand, join, least


def bidirectional(problem):
    forward = Side(problem.start, problem.successors)
    backward = Side(problem.goal, problem.predecessors)
    side, other, settled = forward, backward, {forward: set(), backward: set()}
    while least(forward) + least(backward) < math.inf and not settled[side] & settled[other]:
        settled[side].add(side.frontier[0][1])
        expand(side)
        side, other = other, side
    shared = [state for state in forward.g if state in backward.g]
    if not shared:
        return None
    return join(forward, backward, min(shared, key=lambda s: forward.g[s] + forward.g[s]))
