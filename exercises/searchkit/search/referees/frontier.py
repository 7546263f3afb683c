"""The frontier of a best-first search, rebuilt from the states that it expands."""

import math
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Literal

from searchkit.values import at_most
from searchlab import Problem
from searchlab.problem import State


@dataclass(frozen=True)
class Rules:
    """One right way to run a best-first search. A state's key is g and h under these weights.

    `on_closed` says what a cheaper route does to an expanded state. With `pathmax`, a key counts
    as no lower than any that was already expanded, which keeps A* optimal.
    """

    g: float = 1
    h: float = 0
    counts_steps: bool = False
    on_closed: Literal["reopen", "ignore", "optional"] = "reopen"
    may_stop_on_generation: bool = False
    pathmax: bool = False


class Frontier:
    """`waiting` holds each state's key. Any state of least key is due, whatever the tie-break."""

    def __init__(self, problem: Problem, rules: Rules) -> None:
        self.problem = problem
        self.rules = rules
        self.g: dict[State, float] = {problem.start: 0}
        self.waiting: dict[State, float] = {}
        self.closed: set[State] = set()
        # For a state that may be left waiting, the key that other choices are compared with.
        self.excused: dict[State, float] = {}
        self._heap: list[tuple[float, State]] = []
        self._level = -math.inf
        self.push(problem.start, rules.h * problem.h(problem.start))

    def __copy__(self) -> "Frontier":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.g, twin.waiting, twin.excused = dict(self.g), dict(self.waiting), dict(self.excused)
        twin.closed, twin._heap = set(self.closed), list(self._heap)
        return twin

    def least(self) -> tuple[float, State]:
        while self._heap:
            key, state = self._heap[0]
            if state in self.waiting and self.excused.get(state, self.waiting[state]) == key:
                return key, state
            heappop(self._heap)
        return math.inf, None

    def is_due(self, state: State) -> bool:
        key = self.waiting.get(state)
        return key is not None and (key <= self._level or at_most(key, self.least()[0]))

    def expand(self, state: State) -> None:
        key = self.waiting.pop(state)
        self.excused.pop(state, None)
        if self.rules.pathmax:
            self._level = max(self._level, key)
        self.closed.add(state)
        for child, cost in self.problem.successors(state):
            self.offer(state, child, 1 if self.rules.counts_steps else cost)

    def offer(self, parent: State, child: State, cost: float) -> None:
        rules, g = self.rules, self.g[parent] + cost
        is_barred = rules.on_closed == "ignore" and child in self.closed
        if g < self.g.get(child, math.inf) and not is_barred:
            self.g[child] = g
            self.push(child, rules.g * g + rules.h * self.problem.h(child))

    def push(self, state: State, key: float) -> None:
        if self.rules.on_closed == "optional" and state in self.closed:
            self.excused[state] = math.inf
        self.waiting[state] = key
        heappush(self._heap, (key, state))

    def must_stop_before(self, state: State) -> bool:
        return self.problem.is_goal(state) and self.is_due(state)

    def may_stop_at(self, goal: State) -> bool:
        if not self.rules.may_stop_on_generation:
            return self.is_due(goal)
        goals = filter(self.problem.is_goal, self.waiting)
        return goal in self.g and all(self.g[goal] <= self.g[other] for other in goals)
