"""A problem that can be searched from both ends, and notes each end's expansions."""

from __future__ import annotations

from searchlab.graph import Graph
from searchlab.problem import State
from searchlab.terrain import Terrain
from searchlab.watched import Watched

FORWARD, BACKWARD = "forward", "backward"


class WatchedBothWays(Watched):
    """What the checks hand to a bidirectional search: `predecessors` is watched too.

    `expanded` lists pairs such as ("forward", "S") and ("backward", "G").
    """

    _problem: Graph | Terrain

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self._expand(self._problem.successors, state, (FORWARD, state))

    def predecessors(self, state: State) -> list[tuple[State, float]]:
        return self._expand(self._problem.predecessors, state, (BACKWARD, state))
