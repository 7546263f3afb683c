"""Turns a result into data that outlasts its sandbox, and says whether two results are alike."""

from __future__ import annotations

import cmath
from collections import deque
from collections.abc import Iterator
from itertools import islice
from numbers import Complex
from reprlib import recursive_repr
from typing import Any

from grader.checking.live.stand_ins import is_stand_in
from grader.sandbox.child.shared import is_table

_RELATIVE, _ABSOLUTE = 1e-9, 1e-12
_MOST_ITEMS, _MOST_OBJECTS, _DEEPEST = 20_000, 2_000, 150
_SEQUENCES = (list, tuple, deque)
_SETS = (set, frozenset)


class Yielded(list[Any]):
    """The items that an iterator gave."""


class Attributes:
    """The public attributes of an object, which is written under the name of its class."""

    __slots__ = ("__dict__", "_kind")

    def __init__(self, kind: str) -> None:
        self._kind = kind

    @recursive_repr("…")
    def __repr__(self) -> str:
        parts = (f"{name}={value!r}" for name, value in vars(self).items())
        return f"{self._kind}({', '.join(parts)})"


def as_data(value: Any) -> Any:
    seen: dict[int, tuple[object, Attributes]] = {}

    def copy(value: Any, depth: int) -> Any:
        if depth > _DEEPEST or len(seen) > _MOST_OBJECTS:
            return ...
        if isinstance(value, dict):
            return {copy(key, depth + 1): copy(value[key], depth + 1) for key in value}
        for kind in (*_SEQUENCES, *_SETS):
            if isinstance(value, kind):
                return (list if kind is deque else kind)(copy(each, depth + 1) for each in value)
        if not is_stand_in(value):
            return value
        for base in (str, bytes, float, int):
            if isinstance(value, base):
                return base.__getnewargs__(value)[0]  # type: ignore[arg-type]
        if isinstance(value, Iterator):
            return Yielded(copy(each, depth + 1) for each in islice(value, _MOST_ITEMS))
        if id(value) not in seen:
            seen[id(value)] = value, (attributes := Attributes(type(value).__name__))
            for name in dir(value) if not callable(value) else ():
                if name[:1] != "_" and not callable(each := getattr(value, name, len)):
                    setattr(attributes, name, copy(each, depth + 1))
        return seen[id(value)][1]

    return copy(value, 0)


def is_blind(expected: object) -> bool:
    """Whether a result shows nothing to compare, as a function or a closed object does."""
    return isinstance(expected, Attributes) and not vars(expected)


def are_alike(got: Any, expected: Any, inputs: object = ()) -> bool:
    """Like `==`, but floats may differ by rounding, and an object may have more attributes."""
    # To add large inputs in another order moves a small result by this much.
    margin = _ABSOLUTE * max(_magnitudes(inputs), default=1)
    pending, compared = [(got, expected)], set[tuple[int, int]]()
    while pending:
        got, expected = pending.pop()
        if isinstance(expected, Attributes):
            if (id(got), id(expected)) in compared:
                continue
            compared.add((id(got), id(expected)))
        if (parts := _pairs(got, expected, margin)) is None:
            return False
        pending += parts
    return True


def _pairs(got: Any, expected: Any, margin: float) -> list[tuple[Any, Any]] | None:
    """The parts that are left to compare, or None if the two differ already."""
    if hasattr(type(got), "axes") or hasattr(type(expected), "axes"):  # of pandas
        if type(got) is not type(expected):
            return None
        return [(_labelled(got), _labelled(expected))]
    if hasattr(type(got), "tolist") or hasattr(type(expected), "tolist"):
        return [(_listed(got), _listed(expected))]
    if isinstance(expected, Attributes):
        if not isinstance(got, Attributes) or not vars(expected).keys() <= vars(got).keys():
            return None
        return [(getattr(got, name), each) for name, each in vars(expected).items()]
    if isinstance(expected, dict):
        is_alike = isinstance(got, dict) and got.keys() == expected.keys()
        return [(got[key], each) for key, each in expected.items()] if is_alike else None
    if isinstance(expected, _SEQUENCES):
        is_alike = type(got) is type(expected) or (
            type(expected) is Yielded and isinstance(got, _SEQUENCES)
        )
        return list(zip(got, expected)) if is_alike and len(got) == len(expected) else None
    if isinstance(expected, _SETS) and isinstance(got, _SETS) and got != expected:
        if all(isinstance(each, float) for each in (*got, *expected)):
            return [(sorted(got), sorted(expected))]
        return [(sorted(got, key=repr), sorted(expected, key=repr))]
    return (
        []
        if got is expected or (got == expected) is True or _is_near(got, expected, margin)
        else None
    )


def _is_near(got: Any, expected: Any, margin: float) -> bool:
    # A whole number is exact, however large, so a float may only be off it by rounding.
    if not isinstance(got, Complex) or not isinstance(expected, Complex):
        return False
    if not isinstance(got, float | complex) and not isinstance(expected, float | complex):
        return False
    try:
        a, b = complex(got), complex(expected)
    except OverflowError:
        return False
    if isinstance(expected, int) and (not cmath.isfinite(a) or round(a.real) != expected):
        return False
    is_close = cmath.isclose(a, b, rel_tol=_RELATIVE, abs_tol=margin)
    return is_close or (cmath.isnan(a) and cmath.isnan(b))


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


def _labelled(table: Any) -> list[Any]:
    cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    return [*(axis.tolist() for axis in table.axes), cells]


def _magnitudes(value: Any) -> Iterator[float]:
    if is_table(value):
        value = getattr(value, "values", value).tolist()
    if isinstance(value, float) and cmath.isfinite(value):
        yield max(abs(value), 1)
    elif isinstance(value, (*_SEQUENCES, *_SETS, dict)):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _magnitudes(each)
