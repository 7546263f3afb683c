"""Takes every edge for a two-way road."""

import math

from solution import Side, expand, join, least


def bidirectional(problem):
    forward = Side(problem.start, problem.successors)
    backward = Side(problem.goal, problem.successors)
    best, meeting = (0 if problem.start == problem.goal else math.inf, problem.start)
    side, other = (forward, backward)
    while least(forward) + least(backward) < best:
        for state in expand(side):
            through = side.g[state] + other.g.get(state, math.inf)
            if through < best:
                best, meeting = (through, state)
        side, other = (other, side)
    return join(forward, backward, meeting) if best < math.inf else None
