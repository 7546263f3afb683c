"""Run a search, and record the states that it tests for the goal."""

from __future__ import annotations

from typing import Any

from searchlab.drivers import Probe, search
from searchlab.problem import Problem, State
from searchlab.watched import Watched


def run(*arguments: Any) -> Any:
    return search.run(*arguments, watch=_watched)


def _watched(problem: Problem, probe: Probe, budget: int) -> Watched:
    def is_goal(state: State) -> bool:
        if len(probe.record) >= budget:
            probe.stop("")
        probe.record.append(state)
        return problem.is_goal(state)

    watched = Watched(problem, budget, stop=probe.stop)
    watched.is_goal = is_goal
    return watched
