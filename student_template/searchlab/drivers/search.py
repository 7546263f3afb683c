"""Run a search, and record its expansions."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from searchlab.drivers import Description, Probe, rebuild
from searchlab.drivers.calls import Calls
from searchlab.problem import Problem
from searchlab.watched import Watched


def _watched(problem: Problem, probe: Probe, budget: int) -> Watched:
    return Watched(problem, math.inf, Calls(probe, budget, lambda _state: True))


def run(
    probe: Probe,
    search: Callable[..., Any],
    description: Description,
    uses_h: bool,
    arguments: tuple[Any, ...],
    budget: int,
    *,
    watch: Callable[[Problem, Probe, int], Watched] = _watched,
) -> Any:
    problem = rebuild(description)
    watched = watch(problem, probe, budget)
    return search(watched, problem.h, *arguments) if uses_h else search(watched, *arguments)
