"""Stands in for msgspec, which is compiled. It writes the same bytes, and reads nothing."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from struct import Struct as Layout
from types import SimpleNamespace
from typing import Any

_FLOAT = Layout(">Bd").pack
# Among these, equal values are written alike. That is not so of 1, 1.0 and True.
_CACHED = {int, str, type(None)}
_SHORT_ARRAYS = [bytes([0x90 + length]) for length in range(16)]
_CONSTANTS = {False: b"\xc2", True: b"\xc3"}


class Struct:
    """A record that is written as the list of its fields."""

    _fields: tuple[str, ...]

    def __init_subclass__(cls, array_like: bool) -> None:
        cls._fields = tuple(cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        self.__dict__ = dict(zip(self._fields, values), **named)


def encode(value: Any) -> bytes:
    kind = type(value)
    if kind in _CACHED:
        return _WRITTEN[value]
    if isinstance(value, list | tuple):
        return _array(len(value)) + _items(value) if value else b"\x90"
    if isinstance(value, Struct):
        fields = map(getattr, repeat(value), value._fields)
        return _array(len(value._fields)) + b"".join(map(encode, fields))
    if kind is bytes:
        return _header(len(value), 0, 0, {1: 0xC4, 2: 0xC5, 4: 0xC6}) + bytes(value)
    return _FLOAT(0xCB, value) if kind is float else _CONSTANTS[value]


def _array(length: int) -> bytes:
    return _SHORT_ARRAYS[length] if length < 16 else _header(length, 0, 0, {2: 0xDC, 4: 0xDD})


class _Scalars(dict[Any, bytes]):
    """Keeps only short ones, and not many, since this memory is the student's."""

    def __missing__(self, value: Any) -> bytes:
        data = _scalar(value)
        if len(data) < 40 and len(self) < 10_000:
            self[value] = data
        return data


_WRITTEN = _Scalars()


def _scalar(value: str | int | None) -> bytes:
    if value is None:
        return b"\xc0"
    if isinstance(value, str):
        data = value.encode()
        return _header(len(data), 0xA0, 32, {1: 0xD9, 2: 0xDA, 4: 0xDB}) + data
    if value >= 0:
        return _header(value, 0, 128, {1: 0xCC, 2: 0xCD, 4: 0xCE, 8: 0xCF})
    if value >= -32:
        return bytes([value + 256])
    for size, tag in ((1, 0xD0), (2, 0xD1), (4, 0xD2), (8, 0xD3)):
        if value >= -(1 << 8 * size - 1):
            return bytes([tag]) + value.to_bytes(size, "big", signed=True)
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
    if kinds <= _CACHED:
        return b"".join(map(_WRITTEN.__getitem__, values))
    if kinds == {float}:
        return b"".join(map(_FLOAT, repeat(0xCB), values))
    return b"".join(map(encode, values))


msgpack = SimpleNamespace(
    Encoder=lambda: SimpleNamespace(encode=encode),
    Decoder=lambda kind: SimpleNamespace(decode=None),
)
