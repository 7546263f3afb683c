"""Stand-ins for the functions that yours are handed. They note how they are called."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from searchlab.problem import State

Individual = tuple[int, ...]


@dataclass(eq=False)
class Climbs:
    """A `climb` that looks its walk up: there is one for each start."""

    __name__ = "climb"

    walks: Sequence[Sequence[State]]
    starts: list[State] = field(default_factory=list, init=False, repr=False)

    def __call__(self, start: State) -> list[State]:
        self.starts.append(start)
        return list({walk[0]: walk for walk in self.walks}[start])


@dataclass
class Pedigree:
    """A `select` that takes turns, and a `breed` whose children all differ. Use `sum` as fitness.

    `select` gives each individual `streak` turns in a row.
    `selections` holds (population, fitnesses, chosen) and `births` (first, second, child).
    """

    streak: int = 1
    selections: list[tuple[Any, ...]] = field(default_factory=list)
    births: list[tuple[Individual, Individual, Individual]] = field(default_factory=list)

    def select(self, population: Iterable[Individual], fitnesses: Iterable[float]) -> Individual:
        members = list(population)
        chosen = members[len(self.selections) // self.streak % len(members)]
        self.selections.append((members, list(fitnesses), chosen))
        return chosen

    def breed(self, first: Individual, second: Individual) -> Individual:
        # Alternately fitter and less fit, so that sorting or filtering the children shows.
        serial = len(self.births)
        child = (serial % 2 * 1000, 100 + serial)
        self.births.append((first, second, child))
        return child
