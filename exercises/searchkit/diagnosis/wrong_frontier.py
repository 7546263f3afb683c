"""A frontier kept under mistaken rules. A run that is legal under them has that mistake."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from searchkit.search.referees.frontier import Frontier, Rules
from searchlab import Problem
from searchlab.problem import State


class Key(NamedTuple):
    """A priority, as the weight of each term. `turn` counts the expansions before the entry.

    `rank` is the state's place among all the states, sorted, and `place` among its siblings.
    """

    g: float = 0
    h: float = 0
    step: float = 0
    parent_h: float = 0
    turn: float = 0
    parent_key: float = 0
    rank: float = 0
    place: float = 0
    rounding: Callable[[float], float] = float


_BY_G = Key(g=1)
OnWaiting = Literal[
    "update", "ignore", "update_late", "in_place", "overwrite", "replace", "compete", "compete_by_g"
]


@dataclass(frozen=True)
class WrongRules(Rules):
    """`on_waiting` says what a second route does to a waiting state.

    "overwrite" takes a dearer route but keeps the old key; "replace" takes its key too. "in_place"
    takes a cheaper route, but never moves the state back. With "compete", each route has its own
    entry, and the least key wins. A tie goes to the older, or with "compete_by_g" to the cheaper.
    """

    key: Key = _BY_G
    # What a step adds to g, from its cost and its parent's weighted h.
    step: Callable[[float, float], float] | None = None
    on_waiting: OnWaiting = "update"
    stops: Literal["when_due", "on_generation", "when_exhausted"] = "when_due"
    forgets_frontier: bool = False


class WrongFrontier(Frontier):
    rules: WrongRules

    def __init__(self, problem: Problem, rules: WrongRules) -> None:
        super().__init__(problem, rules)
        self.push(problem.start, rules.key.h * problem.h(problem.start))
        self._turn, self._parent_key = 0, 0.0
        self._ranked = sorted(getattr(problem, "states", ())) if rules.key.rank else []

    def expand(self, state: State) -> None:
        self._turn, self._parent_key = self._turn + 1, self.waiting[state]
        for other in set(self.waiting) - {state} if self.rules.forgets_frontier else ():
            del self.waiting[other], self.g[other]
        super().expand(state)

    def offer(self, parent: State, child: State, cost: float) -> None:
        rules, by, h = self.rules, self.rules.key, self.problem.h
        cost = rules.step(cost, by.h * h(parent)) if rules.step else cost
        g = self.g[parent] + cost
        is_cheaper = g < self.g.get(child, math.inf)
        competes = child in self.waiting and rules.on_waiting in ("compete", "compete_by_g")
        if not (competes or self._takes_route(child, is_cheaper)):
            return
        key = by.g * g + by.h * h(child) + by.step * cost + by.parent_h * h(parent)
        key += by.turn * self._turn + by.parent_key * self._parent_key
        if by.place:
            key += by.place * list(dict(self.problem.successors(parent))).index(child)
        key = by.rounding(key + (by.rank and by.rank * self._ranked.index(child)))
        if competes and key >= self.waiting[child]:
            wins_tie = is_cheaper and rules.on_waiting == "compete_by_g"
            if key > self.waiting[child] or not wins_tie:
                return
        self.g[child] = g
        if child in self.waiting and rules.on_waiting == "update_late":
            self.excused.setdefault(child, self.waiting[child])
        elif child in self.waiting and rules.on_waiting in ("overwrite", "in_place"):
            key = min(key, self.waiting[child])
        self.push(child, key)

    def _takes_route(self, state: State, is_cheaper: bool) -> bool:
        if state in self.closed:
            return is_cheaper and self.rules.on_closed != "ignore"
        if is_cheaper:
            return state not in self.g or self.rules.on_waiting != "ignore"
        return self.rules.on_waiting in ("overwrite", "replace")

    def must_stop_before(self, state: State) -> bool:
        goals = [each for each in self.g if self.problem.is_goal(each)]
        if self.rules.stops == "when_exhausted":
            self.excused.update(dict.fromkeys(goals, math.inf))
            return False
        has_generated = self.rules.stops == "on_generation" and set(goals) - {self.problem.start}
        return bool(has_generated) or super().must_stop_before(state)

    def may_stop_at(self, goal: State) -> bool:
        if self.rules.stops == "when_due":
            return super().may_stop_at(goal)
        is_exhausted = all(map(self.problem.is_goal, self.waiting))
        return goal in self.g and (is_exhausted or self.rules.stops == "on_generation")
