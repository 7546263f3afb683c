"""Writes a student's values as short text that is the same in every run.

It reads containers and attributes directly. Calling their `__repr__` could raise, hang, or change
the very run that is being shown.
"""

from __future__ import annotations

import sys
from collections import OrderedDict, deque
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from enum import Enum
from itertools import count
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

MAX_TEXT = 400
_MAX_STRING = 60
_MAX_DEPTH = 6
_MAX_SORTED = 300
_SEQUENCES: tuple[Any, ...] = (list, tuple, deque)
_SETS: tuple[Any, ...] = (set, frozenset)
_MAPPINGS: tuple[Any, ...] = (OrderedDict, dict)
_SCALARS: tuple[Any, ...] = (
    type(None),
    bool,
    int,
    float,
    str,
    bytes,
    bytearray,
    complex,
    range,
    count,
    Enum,
)
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
_HEAP = id(object())


class Describer:
    """Objects of the standard library and of `libraries` are not the student's own."""

    def __init__(self, libraries: Container[str]) -> None:
        self._libraries = libraries

    def is_own(self, value: object) -> bool:
        """Whether it is an instance of a class that the student wrote."""
        kind = type(value)
        package = str(kind.__module__).partition(".")[0]
        is_foreign = package in sys.stdlib_module_names or package in self._libraries
        return kind is SimpleNamespace or not (is_foreign or issubclass(kind, type))

    def is_data(self, value: object) -> bool:
        """False of functions, modules, iterators and the objects that a driver hands over."""
        if issubclass(type(value), (*_SCALARS, *_SEQUENCES, *_SETS, dict)) or self.is_own(value):
            return True
        return _unwrapped(value) is not value

    def attributes(self, value: object) -> list[tuple[str, Any]]:
        """The data that an object holds. Properties are left alone, since they run code."""
        found: dict[str, Any] = {}
        for kind in reversed(type(value).__mro__):
            for name, slot in vars(kind).items():
                if type(slot) is MemberDescriptorType and not name.startswith("__"):
                    with suppress(AttributeError):
                        found[name] = slot.__get__(value)
        with suppress(AttributeError):
            found |= object.__getattribute__(value, "__dict__")
        return [(name, each) for name, each in found.items() if self.is_data(each)]

    def text(self, value: object) -> str:
        try:
            text = self._text(value, MAX_TEXT * 3 // 4, ())
        except Exception:
            return "?"
        text = text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"
        return text.encode(errors="replace").decode()

    def _text(self, value: Any, room: int, inside: tuple[object, ...]) -> str:
        """`inside` has the containers and objects that lead to the value."""
        kind = type(value)
        if issubclass(kind, _SCALARS):
            return _scalar(value)
        if len(inside) >= _MAX_DEPTH or any(value is each for each in inside):
            return "…"

        def part(item: Any, room: int) -> str:
            return self._text(item, room, (*inside, value))

        def entry(pair: Any, room: int) -> str:
            return f"{part(pair[0], room)}: {part(pair[1], room)}"

        def field(pair: Any, room: int) -> str:
            return f"{pair[0]}={part(pair[1], room)}"

        if base := _base(kind, _MAPPINGS):
            return "{" + _joined(base.items(value), base.__len__(value), entry, room) + "}"
        if base := _base(kind, _SETS):
            if (size := base.__len__(value)) > _MAX_SORTED:
                return f"{{… +{size}}}"
            texts = sorted((part(each, _MAX_STRING) for each in base.__iter__(value)), key=_order)
            return "{" + _joined(texts, size, lambda text, _: text, room) + "}" if size else "set()"
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            fields = list(zip(kind._fields, tuple.__iter__(value)))
        elif base := _base(kind, _SEQUENCES):
            size = base.__len__(value)
            items = _joined(base.__iter__(value), size, part, room)
            return f"({items}{',' * (size == 1)})" if base is tuple else f"[{items}]"
        elif self.is_own(value):
            fields = self.attributes(value)
        else:
            held = _unwrapped(value)
            return f"<{kind.__name__}>" if held is value else self._text(held, room, inside)
        # A node's parent is only named, or each node would spell out its whole path.
        if fields and any(type(each) is kind for each in inside):
            fields = [each for each in fields if each[0] == "state"] or fields
            return f"{kind.__name__}({field(fields[0], _MAX_STRING)}, …)"
        return f"{kind.__name__}({_joined(fields, len(fields), field, room)})"


def _base(kind: type, bases: tuple[Any, ...]) -> Any:
    return next((base for base in bases if issubclass(kind, base)), None)


def _joined(items: Iterable[Any], size: int, write: Callable[[Any, int], str], room: int) -> str:
    texts: list[str] = []
    for item in items:
        if room <= 0:
            texts.append(f"… +{size - len(texts)}")
            break
        # A short item is finished, even if it is the last that fits.
        texts.append(write(item, max(room, _MAX_STRING)))
        room -= len(texts[-1]) + 2
    return ", ".join(texts)


def _order(text: str) -> tuple[float, str]:
    return int(text) if text.removeprefix("-").isdecimal() else float("inf"), text


def _scalar(value: Any) -> str:
    kind = type(value)
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_}"
    base = _base(kind, _SCALARS)
    if base is int:
        value = int.__int__(value)
        if value.bit_length() > 200:
            return f"≈ {'-' * (value < 0)}2^{value.bit_length()}"
        # `id(node)` is a common way to break ties, and differs from run to run.
        if value > 2**32 and value % 8 == 0 and abs(value - _HEAP) < 2**34:
            return "id(…)"
    if base in (str, bytes, bytearray) and base.__len__(value) > _MAX_STRING:
        return f"{base.__getitem__(value, slice(_MAX_STRING))!r}…"
    return str(base.__repr__(value))


def _unwrapped(value: Any) -> Any:
    """What a queue, an array, a view or a fraction holds. Anything else stays as it is."""
    kind = type(value)
    if kind.__module__ == "queue":
        return getattr(value, "queue", value)
    if kind in _VIEWS:
        return list(value)
    if kind.__name__ in ("Fraction", "Decimal") and kind.__module__ in ("fractions", "decimal"):
        return float(value)
    if kind.__module__ in ("numpy", "array") and hasattr(kind, "tolist"):
        return value.tolist() if getattr(value, "size", 0) <= _MAX_SORTED else value
    return value
