"""Read and compare the plain values that a student's code returns."""

from collections.abc import Sequence
from typing import Any

from searchlab.problem import State


def at_most(value: float, limit: float) -> bool:
    """Values this close are a tie: a sum rounds differently as it is written differently."""
    return value <= limit + 1e-9 * (1 + abs(limit))


def as_number(value: object) -> float | None:
    """None for anything that could not be a weight or a cost."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) < 1e300 or value == float("inf") else None


def as_states(values: Sequence[Any]) -> list[State]:
    """Hashable values. A row of a NumPy array arrives as a list, and stands for a tuple."""
    try:
        hash(tuple(values))
    except TypeError:
        return [_hashable(value) for value in values]
    return list(values)


class _NoState:
    def __repr__(self) -> str:
        return "{…}"


def _hashable(value: Any) -> State:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    return _NoState() if isinstance(value, dict | set) else value
