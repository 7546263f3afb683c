"""A problem that can be searched from both ends, and notes each end's expansions."""

from __future__ import annotations

from collections.abc import Callable

from searchlab.graph import Graph
from searchlab.problem import State
from searchlab.terrain import Terrain
from searchlab.watched import _give_up

FORWARD, BACKWARD = "forward", "backward"


class WatchedBothWays:
    """What the checks hand to a bidirectional search: like `Watched`, with `predecessors`.

    `expanded` lists pairs such as ("forward", "S") and ("backward", "G").
    """

    def __init__(
        self,
        problem: Graph | Terrain,
        limit: int = 100_000,
        expanded: list[tuple[str, State]] | None = None,
        stop: Callable[[str], object] = _give_up,
    ) -> None:
        self.start = problem.start
        self.goal = problem.goal
        self.is_goal = problem.is_goal
        self.expanded = [] if expanded is None else expanded
        self._steps = {FORWARD: problem.successors, BACKWARD: problem.predecessors}
        self._limit = limit
        self._stop = stop

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self._expand(FORWARD, state)

    def predecessors(self, state: State) -> list[tuple[State, float]]:
        return self._expand(BACKWARD, state)

    def _expand(self, side: str, state: State) -> list[tuple[State, float]]:
        if len(self.expanded) >= self._limit:
            self._stop(f"more than {self._limit} expansions")
        steps = self._steps[side](state)
        self.expanded.append((side, state))
        return steps
