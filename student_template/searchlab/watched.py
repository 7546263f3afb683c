"""A problem that notes which states a search expands."""

from __future__ import annotations

from collections.abc import Callable

from searchlab.problem import Problem, State


def _give_up(reason: str) -> None:
    raise RuntimeError(reason)


class Watched:
    """What the checks hand to your search: `start`, `is_goal`, `successors` and perhaps `goal`.

    `expanded` lists the states whose successors were asked for. Past `limit`, the search is ended.
    """

    def __init__(
        self,
        problem: Problem,
        limit: int = 100_000,
        expanded: list[State] | None = None,
        stop: Callable[[str], object] = _give_up,
    ) -> None:
        self.start = problem.start
        if hasattr(problem, "goal"):
            self.goal = problem.goal
        self.is_goal = problem.is_goal
        self.expanded = [] if expanded is None else expanded
        self._successors = problem.successors
        self._limit = limit
        self._stop = stop

    def successors(self, state: State) -> list[tuple[State, float]]:
        if len(self.expanded) >= self._limit:
            self._stop(f"more than {self._limit} expansions")
        children = self._successors(state)
        self.expanded.append(state)
        return children
