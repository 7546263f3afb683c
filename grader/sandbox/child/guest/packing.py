"""Stands in for msgspec, which is compiled. It writes the same bytes, and reads nothing."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from struct import Struct as Layout
from types import SimpleNamespace
from typing import Any

_FLOAT = Layout(">Bd").pack
_CONSTANTS = {None: b"\xc0", False: b"\xc2", True: b"\xc3"}


class Struct:
    """A record that is written as the list of its fields."""

    _fields: tuple[str, ...]

    def __init_subclass__(cls, array_like: bool) -> None:
        cls._fields = tuple(cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        vars(self).update(zip(self._fields, values), **named)


def encode(value: Any) -> bytes:
    if isinstance(value, Struct):
        value = [getattr(value, name) for name in value._fields]
    if isinstance(value, list | tuple):
        return _header(len(value), 0x90, 16, {2: 0xDC, 4: 0xDD}) + _items(value)
    if isinstance(value, str):
        data = value.encode()
        return _header(len(data), 0xA0, 32, {1: 0xD9, 2: 0xDA, 4: 0xDB}) + data
    if isinstance(value, bytes):
        return _header(len(value), 0, 0, {1: 0xC4, 2: 0xC5, 4: 0xC6}) + value
    if isinstance(value, float):
        return _FLOAT(0xCB, value)
    if value is None or isinstance(value, bool):
        return _CONSTANTS[value]
    if value >= 0:
        return _header(value, 0, 128, {1: 0xCC, 2: 0xCD, 4: 0xCE, 8: 0xCF})
    if value >= -32:
        return bytes([value + 256])
    for size, tag in ((1, 0xD0), (2, 0xD1), (4, 0xD2), (8, 0xD3)):
        if value >= -(1 << 8 * size - 1):
            return bytes([tag]) + int.to_bytes(value, size, "big", signed=True)
    raise OverflowError


def _header(number: int, short: int, below: int, tags: dict[int, int]) -> bytes:
    if number < below:
        return bytes([short + number])
    for size, tag in tags.items():
        if not number >> 8 * size:
            return bytes([tag]) + number.to_bytes(size, "big")
    raise OverflowError


def _items(values: Sequence[Any]) -> bytes:
    """A record has long columns of few distinct values, so the loops over them are left to C."""
    kinds = set(map(type, values))
    if kinds == {float}:
        return b"".join(map(_FLOAT, repeat(0xCB), values))
    if kinds == {int} and min(values) >= 0 and max(values) < 128:
        return bytes(values)
    if kinds <= {int, str, type(None)}:  # among which equal values are written alike
        written = {each: encode(each) for each in set(values)}
        return b"".join(map(written.__getitem__, values))
    return b"".join(map(encode, values))


msgpack = SimpleNamespace(
    Encoder=lambda: SimpleNamespace(encode=encode),
    Decoder=lambda kind: SimpleNamespace(decode=None),
)
