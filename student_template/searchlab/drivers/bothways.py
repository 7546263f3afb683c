"""Run a bidirectional search, and record the expansions of both its sides."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from searchlab import Graph, Terrain
from searchlab.bothways import WatchedBothWays
from searchlab.drivers import Description, Probe, rebuild


def run(probe: Probe, search: Callable[..., Any], description: Description, budget: int) -> Any:
    problem = rebuild(description)
    assert isinstance(problem, Graph | Terrain)
    return search(WatchedBothWays(problem, budget, probe.record, probe.stop))
