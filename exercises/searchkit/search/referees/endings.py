"""Every way in which a best-first search can end on a small problem, whatever its tie-breaks."""

import math
from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from searchkit.search.referees.frontier import Frontier
from searchlab import Terrain
from searchlab.problem import State

# Ties multiply the frontiers that a search may pass through. Past these sizes, we give up.
_MOST_STATES, _MOST_FRONTIERS = 64, 1500


class Ending(NamedTuple):
    """`length` is that of the route to the goal, or infinite if there is none.

    `repeats` counts the times that a known state joined the frontier again.
    """

    length: float
    expanded: frozenset[State]
    repeats: int

    @property
    def counts(self) -> range:
        """A count of expansions may include the goal or not, and each outdated entry."""
        return range(len(self.expanded), len(self.expanded) + self.repeats + 2)


def endings(
    problem: Terrain, first: Frontier, counts_steps: bool, along: Sequence[State] = ()
) -> frozenset[Ending] | None:
    """None if there are too many ways to try. Any route but `along` counts as infinitely long."""
    if len(problem.states) > _MOST_STATES:
        return None
    goal, found, seen = problem.goal, set(), set()
    steps = set(pairwise(along))
    left: list[tuple[Frontier, dict[State, float], int]] = [(first, {problem.start: 0}, 0)]
    while left:
        frontier, paid, repeats = left.pop()
        if frontier.may_stop_at(goal) or not frontier.waiting:
            length = round(paid.get(goal, math.inf), 9)
            found.add(Ending(length, frozenset(frontier.closed), repeats))
        for state in list(filter(frontier.is_due, frontier.waiting)):
            if state == goal or frontier.must_stop_before(state):
                continue
            after, now, again = copy(frontier), dict(paid), repeats
            after.expand(state)
            for child, cost in problem.successors(state):
                step = 1 if counts_steps else cost
                length = math.inf if along and (state, child) not in steps else paid[state] + step
                if after.g.get(child) != frontier.g.get(child):
                    now[child] = length
                    again += child in paid
                elif along and child in after.waiting and after.g[state] + step == after.g[child]:
                    # Of two equal routes, either may be kept.
                    now[child] = min(now[child], length)
            key = frozenset(after.waiting.items()), frozenset(now.items()), again
            if key not in seen:
                seen.add(key)
                left.append((after, now, again))
        if len(seen) > _MOST_FRONTIERS:
            return None
    return frozenset(found)
