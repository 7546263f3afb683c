"""Joins the two halves at each meeting, and prices the whole path through successors."""

import math
from itertools import pairwise

from solution import Side, expand, join, least


def bidirectional(problem):
    forward = Side(problem.start, problem.successors)
    backward = Side(problem.goal, problem.predecessors)
    best, found = (0, [problem.start]) if problem.start == problem.goal else (math.inf, None)
    side, other = forward, backward
    while least(forward) + least(backward) < best:
        for state in expand(side):
            if state in other.g:
                path = join(forward, backward, state)
                cost = sum(dict(problem.successors(a))[b] for a, b in pairwise(path))
                if cost < best:
                    best, found = cost, path
        side, other = other, side
    return found
