"""Follow a record of expansions, and find the first that no depth-first search could make.

A record does not say by which route a state was reached, nor whether a call only asks again for
the same successors. Every doubt goes to the student. On a tree there is none, so the checks use
trees to judge the order, and other graphs to judge the result.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from searchlab import Problem
from searchlab.problem import State


class Slip(NamedTuple):
    """At `record[position]`, or at the end, the search took `state`. `other` is the reason."""

    kind: Literal["unreached", "went_back", "left_behind", "past_goal", "beyond", "skipped"]
    position: int
    state: State = None
    other: State = None


class Branch:
    """`states` holds at least the route that the search is on, in order."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.states: list[State] = []
        self.children: dict[State, list[State]] = {}

    def take(self, state: State, position: int, thorough: bool = False) -> Slip | None:
        """With `thorough`, no bound excuses leaving a state before all its children are tried."""
        if state != self.problem.start and state not in self.states:
            depth = len(self.states)
            while depth and state not in self.children[self.states[depth - 1]]:
                depth -= 1
            if not depth:
                parents = [each for each, below in self.children.items() if state in below]
                return Slip("went_back" if parents else "unreached", position, state, *parents[-1:])
            if thorough and (forgotten := self._untried(depth)):
                return Slip("left_behind", position, state, forgotten[0])
            del self.states[depth:]
        self.states.append(state)
        self.children[state] = [child for child, _cost in self.problem.successors(state)]
        return None

    def _untried(self, depth: int) -> list[State]:
        waiting = {child for state in self.states[:depth] for child in self.children[state]}
        below = (child for state in self.states[depth:] for child in self.children[state])
        return [child for child in below if child not in waiting and child not in self.children]


class Iterations:
    """One is over when it has expanded all that it must, and the start comes up again."""

    def __init__(self, problem: Problem, record: Sequence[State]) -> None:
        self.position = 0
        self._problem = problem
        self._record = record
        self._branch = Branch(problem)
        # While only its own states come up, the last branch may just be having its costs looked up.
        self._former: Branch | None = None

    @property
    def is_spent(self) -> bool:
        return self.position == len(self._record)

    def follow(self, must: set[State], may: set[State], last: bool = False) -> Slip | None:
        self._former, self._branch = self._former or self._branch, Branch(self._problem)
        missing, restarted = set(must), False
        while not self.is_spent:
            state = self._record[self.position]
            if state == self._problem.start and self._branch.states:
                if not missing and not last:
                    return None
                restarted = True
            if state not in may:
                if missing and restarted and not last:
                    break
                return Slip("beyond", self.position, state)
            if slip := self._take(state):
                return slip
            missing.discard(state)
            self.position += 1
        return Slip("skipped", self.position, None, min(missing)) if missing else None

    def _take(self, state: State) -> Slip | None:
        slip, former = self._branch.take(state, self.position), self._former
        if former and state not in former.states:
            self._former = None
        if slip and former and not former.take(state, self.position):
            self._branch, self._former = former, None
            return None
        return slip
