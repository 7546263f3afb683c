"""What a shared thing is worth, going by how many have it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import TypeVar

from grader.similarity.records import STANDS_OUT

T = TypeVar("T")
FEW = 8
# In a smaller class, two or three who share something would pass for a crowd.
SMALLEST_CLASS = 10


def surprise(holders: int, size: int) -> float:
    """Minus the log of the share of a class who have something."""
    return max(0.0, math.log(max(size, SMALLEST_CLASS) / holders))


def as_points(weight: float, size: int) -> float:
    """A coincidence stands out if one class in twenty would have it, among all its pairs."""
    return STANDS_OUT * weight / math.log(10 * max(size, 30) ** 2)


def pairs_among(holders: Sequence[T]) -> Iterable[tuple[T, T]]:
    """Every pair of a few, and only neighbours among many, so that the work stays linear."""
    return combinations(holders, 2) if len(holders) <= FEW else pairwise(holders)


def who_else(holders: int, size: int) -> str:
    if holders <= 2:
        return f"Nobody else among the {size} does."
    return f"So do{'es' * (holders == 3)} {holders - 2} more of the {size}."
