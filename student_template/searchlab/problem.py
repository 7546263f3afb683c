"""What every search problem offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

State = Any  # hashable and orderable


def explained(error: Exception, explanation: str) -> Exception:
    """A notebook shows the explanation. A report, which may be in French, shows the error alone."""
    error.__notes__ = [explanation]
    return error


def called(name: str, function: Callable[..., float]) -> Callable[..., float]:
    """The error of a call with the wrong arguments then has the name that the student knows."""
    function.__name__ = function.__qualname__ = name
    return function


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

    def _repr_html_(self) -> str | None:
        """A notebook calls this to draw the problem. Nothing else needs the import."""
        from searchlab.sketches import picture

        return picture(self)

    def cost(self, path: Sequence[State]) -> float:
        """The cost of a path from the start to a goal. Anything else raises ValueError."""

        def refused(explanation: str) -> Exception:
            return explained(ValueError(f"cost({path!r})"), explanation)

        if not isinstance(path, list | tuple) or not path:
            raise refused("A path is a list or tuple of states.")
        if path[0] != self.start or not self.is_goal(path[-1]):
            raise refused(f"This does not lead from {self.start!r} to a goal.")
        total: float = 0
        for state, following in pairwise(path):
            costs = [cost for child, cost in self.successors(state) if child == following]
            if not costs:
                raise refused(f"No step leads from {state!r} to {following!r}.")
            total += min(costs)
        return total
