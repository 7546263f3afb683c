"""Run a sweep over weights with a recorded search, so that it needs none of your own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from searchlab.drivers import Description, Probe, rebuild
from searchlab.problem import State

# For each weight: the states that weighted A* expanded, and the path that it returned.
Runs = Mapping[float, tuple[Sequence[State], Sequence[State]]]
REFUSAL = "search takes w from {known}, not {w!r}"


def replaying(
    runs: Runs, asked: list[Any] | None = None, refusal: str = REFUSAL
) -> Callable[..., list[State]]:
    """A `search(problem, h, w)` that repeats the recorded run. `asked` collects each w."""

    def search(problem: Any, h: Callable[[State], float], w: float) -> list[State]:
        if w not in runs:
            raise ValueError(refusal.format(known=sorted(runs), w=w))
        if asked is not None:
            asked.append(w)
        h(problem.start)
        expanded, path = runs[w]
        for state in expanded:
            problem.successors(state)
        return list(path)

    return search


def run(
    probe: Probe,
    sweep: Callable[..., Any],
    description: Description,
    runs: Runs,
    weights: list[float],
    refusal: str,
) -> Any:
    """Records the weights that the search is run with. `refusal` is in the report's language."""
    problem = rebuild(description)
    points = sweep(replaying(runs, probe.record, refusal), problem, problem.h, weights)
    return list(points) if hasattr(points, "__next__") else points


def with_front(probe: Probe, knee: Any, cases: Sequence[tuple[list[Any], list[Any]]]) -> None:
    """Records each knee, found with the right front in place of your own `pareto_front`."""
    names = getattr(knee, "__globals__", {})
    own = names.get("pareto_front")
    try:
        for points, front in cases:
            names["pareto_front"] = lambda _points, front=front: list(front)
            probe.record.append(knee(points))
    finally:
        names["pareto_front"] = own
