"""The OPEN, CLOSED and INCONS lists of ARA*, rebuilt from the states that it expands."""

import math
from collections import Counter
from heapq import heappop, heappush
from typing import Literal

from searchkit.values import at_most
from searchlab import Problem
from searchlab.problem import State

# How a state came to be waiting: first reached or improved in this round, left waiting by an
# earlier one, improved in this round after an earlier one expanded it, or by way of INCONS.
Origin = Literal["fresh", "carried", "reopened", "incons"]


class Lists:
    """The goal is never in `waiting`: its key is `goal_cost`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.w = 1.0
        self.g: dict[State, float] = {problem.start: 0}
        self.waiting: dict[State, Origin] = {}
        self.closed: set[State] = set()
        self.incons: set[State] = set()
        self.ever_expanded: set[State] = set()
        # States of which a right search may still hold an outdated entry.
        self.outdated: set[State] = set()
        # The most entries of each state that it may still hold, outdated or not.
        self.entries = Counter([problem.start])
        self._parent: dict[State, State] = {}
        self._heap: list[tuple[float, bool, State]] = []
        if problem.start != problem.goal:
            self.waiting[problem.start] = "fresh"

    @property
    def goal_cost(self) -> float:
        return self.g.get(self.problem.goal, math.inf)

    def key(self, state: State) -> float:
        return self.g[state] + self.w * self.problem.h(state)

    def begin(self, w: float) -> None:
        if self.ever_expanded:
            self.waiting = dict.fromkeys(self.waiting, "carried")
        self.waiting.update(dict.fromkeys(self.incons, "incons"))
        self.outdated |= self.incons
        self.w, self.closed, self.incons = w, set(), set()
        self._heap = sorted(map(self._entry, self.waiting))

    def least(self) -> tuple[float, State]:
        while self._heap:
            key, _is_new, state = self._heap[0]
            if state in self.waiting and key == self.key(state):
                return key, state
            heappop(self._heap)
        return math.inf, None

    def comes_first(self, state: State) -> bool:
        return at_most(self.key(state), min(self.least()[0], self.goal_cost))

    def has_equal(self, state: State) -> bool:
        """Whether the goal or another waiting state has as low a key."""
        others = (self.key(other) for other in self.waiting if other != state)
        return at_most(min((self.goal_cost, *others)), self.key(state))

    def proves(self, cost: float) -> bool:
        """Whether the work so far shows that this cost is within the round's bound."""
        if not at_most(cost, self.w * self.goal_cost):
            return False
        if at_most(cost, self.least()[0]):
            return True
        pending = (*self.waiting, *self.incons)
        return at_most(cost, self.w * min(self.g[s] + self.problem.h(s) for s in pending))

    def expand(self, state: State) -> None:
        self.waiting.pop(state, None)
        self.incons.discard(state)
        self.closed.add(state)
        self.ever_expanded.add(state)
        self.entries[state] -= 1
        for child, cost in self.problem.successors(state):
            if self.g[state] + cost < self.g.get(child, math.inf):
                self.g[child], self._parent[child] = self.g[state] + cost, state
                self._improved(child)

    def route(self) -> list[State]:
        """The states that lead to the goal, last first."""
        states = [self.problem.goal]
        while states[-1] in self._parent:
            states.append(self._parent[states[-1]])
        return states

    def _improved(self, state: State) -> None:
        # A closed state may be put in the queue as well as in INCONS.
        self.entries[state] += 2 if state in self.closed else 1
        if state in self.closed:
            self.incons.add(state)
        elif state != self.problem.goal:
            if state in self.waiting:
                self.outdated.add(state)
            self.waiting[state] = "reopened" if state in self.ever_expanded else "fresh"
            heappush(self._heap, self._entry(state))

    def _entry(self, state: State) -> tuple[float, bool, State]:
        return self.key(state), state not in self.ever_expanded, state
