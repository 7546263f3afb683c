"""Landscapes for hidden checks."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from searchlab.local import Landscape


def disguises(
    rng: Random, trap: Landscape, *states: int, shifted: bool = True
) -> Iterator[tuple[Landscape, list[int]]]:
    """The trap facing each way, with where `states` now lie, so that no scan order is favoured.

    One is stretched. The other is shrunk and, if `shifted`, sunk below zero. Both stay exact.
    """
    sunk = -rng.randint(20, 90) if shifted else 0
    for mirrored, scale, shift in ((False, rng.randint(2, 9), 0), (True, 1 / 16, sunk)):
        heights = [height * scale + shift for height in trap.heights]
        target = None if trap.target is None else trap.target * scale + shift
        places = [len(heights) - 1 - state if mirrored else state for state in states]
        yield Landscape(heights[::-1] if mirrored else heights, trap.reach, target), places


def random_landscape(rng: Random, size: int, levels: int, reach: int) -> Landscape:
    """Random heights from 1 to `levels`. Few levels make many ties."""
    return Landscape([rng.randint(1, levels) for _ in range(size)], reach)
