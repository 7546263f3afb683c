"""What every search problem offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

State = Any  # hashable and orderable


class Problem(ABC):
    """A search may use `start`, `is_goal` and `successors`; also `goal` where there is just one."""

    start: State
    goal: State

    def is_goal(self, state: State) -> bool:
        return bool(state == self.goal)

    @abstractmethod
    def successors(self, state: State) -> list[tuple[State, float]]:
        """A new list of (next_state, cost)."""

    def h(self, state: State) -> float:
        """An estimate of the cost from `state` to a goal. Pass it to a search as `problem.h`."""
        return 0

    @abstractmethod
    def arguments(self) -> dict[str, Any]:
        """Plain data from which the class builds this problem again."""

    def cost(self, path: Sequence[State]) -> float:
        """The cost of a path from the start to a goal. Anything else raises ValueError."""
        if not isinstance(path, list | tuple) or not path:
            raise ValueError(f"{path!r} is not a path")
        if path[0] != self.start or not self.is_goal(path[-1]):
            raise ValueError(f"{path!r} does not lead from {self.start!r} to a goal")
        total: float = 0
        for state, following in pairwise(path):
            costs = [cost for child, cost in self.successors(state) if child == following]
            if not costs:
                raise ValueError(f"no step leads from {state!r} to {following!r}")
            total += min(costs)
        return total
