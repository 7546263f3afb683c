"""Follow a record of expansions on a rebuilt frontier, and find the first that breaks the rules."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from searchlab import Problem
from searchlab.problem import State

# Keys this close are a tie: g + w * h rounds differently as it is written differently.
_TOLERANCE = 1e-9


class Key(NamedTuple):
    """A priority, as the weight of each term. `turn` counts the expansions before the entry.

    `rank` is the state's place among all the states, sorted.
    """

    g: float = 0
    h: float = 0
    step: float = 0
    parent_h: float = 0
    turn: float = 0
    parent_key: float = 0
    rank: float = 0
    rounding: Callable[[float], float] | None = None


class Rules(NamedTuple):
    """One way to run a best-first search, right or wrong.

    `on_waiting` and `on_closed` say what a second route to a state does. With `pathmax`, a key
    counts as no lower than any that was already expanded, which keeps A* optimal. "overwrite"
    takes a dearer route but keeps the old key; "replace" takes its key too. "in_place" takes a
    cheaper route, but never moves the state back.
    """

    key: Key
    measure: Literal["cost", "steps", "cost_and_h"] = "cost"
    on_waiting: Literal["update", "ignore", "update_late", "in_place", "overwrite", "replace"] = (
        "update"
    )
    on_closed: Literal["reopen", "ignore", "optional"] = "reopen"
    stop: Literal["least", "generated", "either", "exhausted"] = "least"
    pathmax: bool = False
    forgets_frontier: bool = False


@dataclass(frozen=True)
class Slip:
    """At `record[index]`, or at the end, the search took `state` when `rival` was due."""

    kind: Literal["unreached", "out_of_order", "past_goal", "stopped_early", "gave_up"]
    index: int
    state: State = None
    rival: State = None


class Frontier:
    """It chooses nothing: it is told which state was expanded."""

    def __init__(self, problem: Problem, rules: Rules) -> None:
        self.problem = problem
        self.rules = rules
        start = problem.start
        self.g: dict[State, float] = {start: 0}
        self.waiting: dict[State, float] = {start: rules.key.h * problem.h(start)}
        self.closed: set[State] = set()
        self.repeats = 0
        # The key that any other choice has to match, where it is not the state's own.
        self._excused: dict[State, float] = {}
        self._heap = [(self.waiting[start], start)]
        self._level = -math.inf
        self._turn = 0
        ranked = sorted(getattr(problem, "states", ())) if rules.key.rank else ()
        self._rank = {state: rules.key.rank * index for index, state in enumerate(ranked)}

    def least(self) -> tuple[float, State]:
        heap, waiting, excused = self._heap, self.waiting, self._excused
        while heap:
            key, state = heap[0]
            if state in waiting and excused.get(state, waiting[state]) == key:
                return key, state
            heappop(heap)
        return math.inf, None

    def is_due(self, state: State) -> bool:
        key = self.waiting.get(state)
        if key is None:
            return False
        return key <= self._level or key - self.least()[0] <= _TOLERANCE * (1 + abs(key))

    def excuse(self, state: State) -> None:
        """It may be expanded in its turn, or left waiting."""
        self._excused[state] = math.inf

    def expand(self, state: State) -> None:
        g, waiting, closed, rules = self.g, self.waiting, self.closed, self.rules
        own_key = waiting.pop(state)
        self._excused.pop(state, None)
        if rules.pathmax and own_key > self._level:
            self._level = own_key
        closed.add(state)
        while rules.forgets_frontier and waiting:
            del g[waiting.popitem()[0]]
        self._turn += 1
        h, base, by = self.problem.h, g[state], rules.key
        shared = by.turn * self._turn + (by.parent_h and by.parent_h * h(state))
        shared += by.parent_key * own_key
        carried = by.h * h(state) if rules.measure == "cost_and_h" else 0
        for child, cost in self.problem.successors(state):
            if rules.measure != "cost":
                cost = 1 if rules.measure == "steps" else cost + carried
            new_g = base + cost
            if child in g and not self._takes_route(child, new_g):
                continue
            g[child] = new_g
            key = by.g * new_g + (by.h and by.h * h(child)) + by.step * cost + shared
            if by.rank:
                key += self._rank.get(child, 0)
            if by.rounding:
                key = by.rounding(key)
            if child in waiting and rules.on_waiting == "update_late":
                self._excused.setdefault(child, waiting[child])
            elif child in waiting and rules.on_waiting in ("overwrite", "in_place"):
                key = min(key, waiting[child])
            elif child in closed and rules.on_closed == "optional":
                self.excuse(child)
            waiting[child] = key
            heappush(self._heap, (key, child))

    def _takes_route(self, state: State, new_g: float) -> bool:
        if state in self.closed:
            return new_g < self.g[state] and self.rules.on_closed != "ignore"
        if new_g < self.g[state]:
            return self.rules.on_waiting != "ignore"
        return self.rules.on_waiting in ("overwrite", "replace")

    def may_stop_at(self, goal: State) -> bool:
        if self.rules.stop == "least":
            return self.is_due(goal)
        if self.rules.stop == "exhausted":
            return goal in self.g and all(map(self.problem.is_goal, self.waiting))
        if self.rules.stop == "either" and goal in self.g:
            return all(self.g[goal] <= self.g[s] for s in self.waiting if self.problem.is_goal(s))
        return goal in self.g


def replay(
    problem: Problem, rules: Rules, record: Sequence[State], end: State | None
) -> tuple[Frontier, Slip | None]:
    """`end` is the returned path's goal, or None. The frontier is left at the slip."""
    frontier = Frontier(problem, rules)
    # Past its last new state, a record may only be looking up the finished path's costs.
    first_seen = {state: index for index, state in reversed(list(enumerate(record)))}
    settled = max((index for state, index in first_seen.items() if state != end), default=-1)
    goals = getattr(problem, "goals", ()) if rules.stop in ("generated", "exhausted") else ()
    for index, state in enumerate(record):
        if index > settled and frontier.may_stop_at(end):
            return frontier, None
        if rules.stop == "generated" and any(g in frontier.g for g in goals if g != problem.start):
            return frontier, Slip("past_goal", index, state, state)
        if rules.stop == "exhausted":
            for goal in goals:
                frontier.excuse(goal)
        if frontier.is_due(state):
            if rules.stop != "exhausted" and problem.is_goal(state):
                return frontier, Slip("past_goal", index, state, state)
            frontier.expand(state)
        elif state in frontier.closed:
            frontier.repeats += 1
        elif state not in frontier.waiting:
            return frontier, Slip("unreached", index, state)
        else:
            return frontier, Slip("out_of_order", index, state, frontier.least()[1])
    rival = frontier.least()[1]
    if end is None:
        return frontier, None if rival is None else Slip("gave_up", len(record), None, rival)
    if frontier.may_stop_at(end):
        return frontier, None
    kind: Literal["stopped_early", "unreached"] = (
        "stopped_early" if end in frontier.waiting else "unreached"
    )
    return frontier, Slip(kind, len(record), end, rival)
