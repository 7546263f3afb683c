"""A problem that notes which states a search expands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from searchlab.problem import Problem, State


def _give_up(reason: str) -> None:
    raise RuntimeError(reason)


class Watched:
    """What the checks hand to your search. It offers all that the problem itself does.

    `expanded` lists the states whose successors were asked for. Past `limit`, the search is ended.
    Nothing else counts as an expansion: `cost(path)`, for instance, is free.
    """

    def __init__(
        self,
        problem: Problem,
        limit: float = 100_000,
        expanded: list[Any] | None = None,
        stop: Callable[[str], object] = _give_up,
    ) -> None:
        self.start = problem.start
        self.is_goal = problem.is_goal
        self.expanded = [] if expanded is None else expanded
        self._problem = problem
        self._limit = limit
        self._stop = stop

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self._expand(self._problem.successors, state, state)

    def _expand(
        self, steps: Callable[[State], list[tuple[State, float]]], state: State, noted: object
    ) -> list[tuple[State, float]]:
        if len(self.expanded) >= self._limit:
            self._stop(f"more than {self._limit} expansions")
        found = steps(state)
        self.expanded.append(noted)
        return found

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_problem"), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Makes `isinstance(problem, Graph)` true of a watched graph."""
        return self._problem.__class__

    def __dir__(self) -> list[str]:
        return sorted({*dir(self._problem), "expanded"})

    def __repr__(self) -> str:
        return repr(self._problem)

    def __copy__(self, memo: object = None) -> Watched:
        """A copy, however deep, notes its expansions in the same list."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    __deepcopy__ = __copy__
