"""Run a local search, or one of its parts, many times."""

from __future__ import annotations

import inspect
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from searchlab.drivers import Probe
from searchlab.local import Climbs, Landscape, Pedigree, Queens, try_out
from searchlab.local.trials import MOST_CALLS, frozen

_KINDS: dict[str, Callable[..., Any]] = {k.__name__: k for k in (Climbs, Landscape, Queens)}


def sample(
    probe: Probe,
    function: Callable[..., Any],
    runaway: str,
    described: list[tuple[str | None, Any]],
    options: dict[str, Any],
    repeats: int,
    helper: tuple[str, dict[Any, Any]] | None = None,
) -> list[Any]:
    """Records each run's result. Returns those of the first `repeats` runs, made a second time.

    `runaway` is what to say, in the report's language, of a function that has to be stopped.
    """

    def stop(_english: str) -> None:
        probe.stop(runaway)

    arguments = rebuilt(described)
    with _standing_in(function, *helper) if helper else nullcontext():
        _seed_shared_generators(options["seed"])
        try_out(function, *arguments, **options, results=probe.record, stop=stop)
        _seed_shared_generators(options["seed"])
        again: dict[str, Any] = {**options, "runs": repeats}
        return try_out(function, *arguments, **again, stop=stop)


def rebuilt(described: list[tuple[str | None, Any]]) -> tuple[Any, ...]:
    """The arguments that were sent as plain data, each with the name of its class if it has one."""
    return tuple(_KINDS[kind](*given) if kind else given for kind, given in described)


@contextmanager
def _standing_in(caller: Callable[..., Any], name: str, results: dict[Any, Any]) -> Iterator[None]:
    """Meanwhile, the function `name` of the caller's module answers from `results` if it can."""
    module = getattr(inspect.unwrap(caller), "__globals__", {})
    own = module.get(name)
    if own is None:
        yield
        return

    def look_up(*given: Any, **named: Any) -> Any:
        key = inspect.signature(own).bind(*given, **named).args if named else given
        return results[key] if key in results else own(*given, **named)

    module[name] = look_up
    try:
        yield
    finally:
        module[name] = own


def breed(
    probe: Probe,
    evolve: Callable[..., Any],
    runaway: str,
    population: list[Any],
    generations: int,
    elite: int,
    streak: int = 1,
) -> None:
    """Records the populations, with every selection and birth behind them."""
    _seed_shared_generators(None)
    pedigree = Pedigree(streak)

    def select(population: Any, fitnesses: Any) -> Any:
        if len(pedigree.selections) > MOST_CALLS:
            probe.stop(runaway)
        return pedigree.select(population, fitnesses)

    history = frozen(evolve(population, sum, select, pedigree.breed, generations, elite))
    probe.record.append((history, frozen(pedigree.selections), frozen(pedigree.births)))


def _seed_shared_generators(seed: int | None) -> None:
    """Code that draws from `random` or NumPy instead of `rng` then gets one verdict too."""
    other_stream = (seed or 0) + 1
    random.seed(other_stream)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(other_stream)
