"""Run a search in iterations. One that cuts the start expands nothing, so h has a budget too."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Any

from searchlab.drivers import Description, Probe, search
from searchlab.problem import State

_ESTIMATES_PER_EXPANSION = 5


def run(
    probe: Probe,
    function: Callable[..., Any],
    description: Description,
    uses_h: bool,
    arguments: tuple[Any, ...],
    budget: int,
) -> Any:
    def with_budget(problem: Any, h: Callable[[State], float], *arguments: Any) -> Any:
        calls = count()

        def counted(state: State) -> float:
            if next(calls) > _ESTIMATES_PER_EXPANSION * budget:
                probe.stop("")
            return h(state)

        return function(problem, counted, *arguments)

    return search.run(
        probe, with_budget if uses_h else function, description, uses_h, arguments, budget
    )
