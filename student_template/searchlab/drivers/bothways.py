"""Run a bidirectional search, and record the expansions of both its sides."""

from __future__ import annotations

import math
from typing import Any

from searchlab.bothways import WatchedBothWays
from searchlab.drivers import Probe, search
from searchlab.drivers.calls import Calls
from searchlab.problem import Problem


def run(*arguments: Any) -> Any:
    return search.run(*arguments, watch=_watched)


def _watched(problem: Problem, probe: Probe, budget: int) -> WatchedBothWays:
    # Pricing a path also asks about states that only the other side has expanded.
    ends = problem.start, problem.goal
    return WatchedBothWays(problem, math.inf, Calls(probe, budget, lambda call: call[1] in ends))
