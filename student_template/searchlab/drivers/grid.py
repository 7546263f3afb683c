"""Run a search on a grid, and record each cell that it asks its heuristic about."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any

from searchlab.drivers import Description, Probe, rebuild
from searchlab.problem import called
from searchlab.terrain import Cell


def run(
    probe: Probe,
    search: Callable[..., Any],
    description: Description,
    uses_h: bool,
    arguments: tuple[Any, ...],
    budget: int,
) -> Any:
    grid: Any = rebuild(description)
    estimate, calls = grid.estimate, count()

    def counted(cell: Cell, goal: Cell) -> Any:
        if next(calls) > budget:
            probe.stop("")
        return estimate(cell, goal)

    grid.asked, grid.estimate = probe.record, called("h", counted)
    return search(grid)
