"""Run a local search, or one of its parts, many times."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from typing import Any

from searchlab.drivers import Probe
from searchlab.local import Climbs, Landscape, Pedigree, Queens, try_out
from searchlab.local.trials import MOST_CALLS, frozen

_KINDS: dict[str, Callable[..., Any]] = {k.__name__: k for k in (Climbs, Landscape, Queens)}


def sample(
    probe: Probe,
    function: Callable[..., Any],
    described: list[tuple[str | None, Any]],
    options: dict[str, Any],
    repeats: int,
) -> list[Any]:
    """Records each run's result. Returns those of the first `repeats` runs, made a second time."""
    arguments = [_KINDS[kind](*given) if kind else given for kind, given in described]
    _seed_shared_generators(options["seed"])
    try_out(function, *arguments, **options, results=probe.record, stop=probe.stop)
    _seed_shared_generators(options["seed"])
    again: dict[str, Any] = {**options, "runs": repeats}
    return try_out(function, *arguments, **again, stop=probe.stop)


def breed(
    probe: Probe, evolve: Callable[..., Any], population: list[Any], generations: int, elite: int
) -> None:
    """Records the populations, with every selection and birth behind them."""
    _seed_shared_generators(None)
    pedigree = Pedigree()

    def select(population: Any, fitnesses: Any) -> Any:
        if len(pedigree.selections) > MOST_CALLS:
            probe.stop(f"more than {MOST_CALLS} selections")
        return pedigree.select(population, fitnesses)

    history = frozen(evolve(population, sum, select, pedigree.breed, generations, elite))
    probe.record.append((history, frozen(pedigree.selections), frozen(pedigree.births)))


def _seed_shared_generators(seed: int | None) -> None:
    """Code that draws from `random` or NumPy instead of `rng` then gets one verdict too."""
    other_stream = (seed or 0) + 1
    random.seed(other_stream)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(other_stream)
