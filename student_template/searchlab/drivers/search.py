"""Run a search, and record its expansions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from searchlab.drivers import Description, Probe, rebuild
from searchlab.watched import Watched


def run(
    probe: Probe,
    search: Callable[..., Any],
    description: Description,
    uses_h: bool,
    arguments: tuple[Any, ...],
    budget: int,
    *,
    watcher: Callable[..., Any] = Watched,
) -> Any:
    problem = rebuild(description)
    watched = watcher(problem, budget, probe.record, lambda _english: probe.stop(""))
    return search(watched, problem.h, *arguments) if uses_h else search(watched, *arguments)
