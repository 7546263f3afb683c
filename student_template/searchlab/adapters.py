"""Any of our problems, with the methods that another course's searches call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from searchlab.problem import State, called

# What CS188's problems give as the cost of actions that cannot be followed.
_ILLEGAL = 999999


class _WithActions:
    """An action is a text that names both ends of its step, such as "S>A"."""

    def __init__(self, problem: Any) -> None:
        self.adapted = problem
        self.expanded = getattr(problem, "expanded", [])
        # Each action that was offered, with its source, its target and its cost.
        self.steps: dict[str, tuple[State, State, float]] = {}

    def _expand(self, state: State) -> list[str]:
        children = self.adapted.successors(state)
        steps = {f"{state}>{child}": (state, child, cost) for child, cost in children}
        self.steps.update(steps)
        return list(steps)


class AimaProblem(_WithActions):
    """The `Problem` of aima-python, under the names of both search.py and search4e.

    Its own `h` is 0 unless `with_h`. `estimate` is the heuristic to pass as an argument.
    """

    def __init__(self, problem: Any, with_h: bool = True) -> None:
        super().__init__(problem)
        self.initial = problem.start
        self.goal = problem.goal if hasattr(problem, "goal") else sorted(problem.goals)
        self._with_h = with_h

    def actions(self, state: State) -> list[str]:
        return self._expand(state)

    def result(self, state: State, action: str) -> State:
        return self._step(state, action)[1]

    def is_goal(self, state: State) -> bool:
        return bool(self.adapted.is_goal(state))

    goal_test = is_goal

    def action_cost(self, s: State, a: str | None, s1: State) -> float:
        return self._step(s, f"{s}>{s1}" if a is None else a)[2]

    def path_cost(self, c: float, state1: State, action: str | None, state2: State) -> float:
        return c + self.action_cost(state1, action, state2)

    def h(self, node: Any) -> float:
        return self.estimate(node) if self._with_h else 0

    @property
    def estimate(self) -> Callable[[Any], float]:
        return called("h", lambda node: self.adapted.h(node.state))

    def _step(self, state: State, action: str) -> tuple[State, State, float]:
        if action not in self.steps or self.steps[action][0] != state:
            raise ValueError(f"{action!r} ∉ actions({state!r})")
        return self.steps[action]


class Cs188Problem(_WithActions):
    """The `SearchProblem` of Berkeley's CS188. `estimate` is its heuristic(state, problem)."""

    def getStartState(self) -> State:
        return self.adapted.start

    def isGoalState(self, state: State) -> bool:
        return bool(self.adapted.is_goal(state))

    def getSuccessors(self, state: State) -> list[tuple[State, str, float]]:
        return [(self.steps[each][1], each, self.steps[each][2]) for each in self._expand(state)]

    def getCostOfActions(self, actions: Sequence[str] | None) -> float:
        if actions is None:
            return _ILLEGAL
        state, total = self.adapted.start, 0
        for action in actions:
            step: Any = self.steps.get(action)
            if step is None or step[0] != state:
                return _ILLEGAL
            state, total = step[1], total + step[2]
        return total

    @property
    def estimate(self) -> Callable[[State, object], float]:
        return called("heuristic", lambda state, problem: self.adapted.h(state))
