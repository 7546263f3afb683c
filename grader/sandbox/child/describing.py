"""Writes the student's objects as plain data, from which the check makes copies and stand-ins.

A scalar is itself. Anything else is a tuple whose first item says what follows:

- `tuple` or `frozenset`, then the items;
- `held`, the name of a changeable container, its number, one detail, then its contents;
- `recipe`, its number or 0, then a recipe of `recipes.py`;
- `object`, its number, its class, a text, and the plain value that it also is, if any;
- `instance` of a class that the check wrote: its number, class, plain value, and attributes;
- `equal`, for an object that is equal to anything;
- `class`, its number, its names, its bases, and the methods that it has;
- `builtin`, then the name of a built-in class;
- `part`, then the index of a description that is sent apart, as plain data may not be deep;
- `known`, then the number of what has crossed before.
"""

from __future__ import annotations

import builtins
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from itertools import count
from typing import Any

from . import plain
from .recipes import Recipe, recipe_for
from .shared import Shared, contents, is_table
from .values import Describer

SCALARS = plain.SCALARS | {bytes}
CHANGEABLE: dict[str, Any] = {
    each.__name__: each for each in (list, dict, set, deque, Counter, OrderedDict, defaultdict)
}
# A subclass of one of these is also a plain value.
BASES: dict[Any, Any] = {
    base: convert for base, convert in plain.BASES if base not in (bytearray, OrderedDict)
}
_PLAIN_CLASSES = {*BASES, bool, complex, object}
# The grader's Python may be too old to have these.
_NEWER = ("ExceptionGroup", "PythonFinalizationError", "_IncompleteInputError")
BUILTINS: dict[str, type] = {
    name: each
    for name, each in vars(builtins).items()
    if isinstance(each, type) and name == each.__name__ and not name.endswith(_NEWER)
    if each in _PLAIN_CLASSES or issubclass(each, Exception)
} | {"deque": deque, "NoneType": type(None)}

DEEPEST = 1000
_DEPTH_OF_A_PART = plain.MAX_DEPTH // 2
_MOST_TEXTS = 50


class Writer:
    """Writes one reply. What it meets for the first time goes into `shared`."""

    def __init__(self, shared: Shared, numbers: count[int], describer: Describer) -> None:
        self._shared, self._numbers, self._describer = shared, numbers, describer
        self._texts_left = _MOST_TEXTS
        self.parts: list[Any] = []

    def write(self, value: Any, depth: int = 0, is_passing: bool = False) -> Any:
        """An array that `is_passing`, such as a frame's column, gets no number."""
        if type(value) in SCALARS:
            return value
        written = self._written(value, depth, is_passing)
        if not depth or depth % _DEPTH_OF_A_PART:
            return written
        self.parts.append(written)
        return "part", len(self.parts) - 1

    def _written(self, value: Any, depth: int, is_passing: bool) -> Any:
        kind = type(value)
        if number := self._shared.number_of(value):
            return "known", number
        if issubclass(kind, type):
            return self._class(value, depth)
        if depth < DEEPEST:
            if kind in (tuple, frozenset):
                return kind.__name__, *self.each(value, depth)
            if CHANGEABLE.get(kind.__name__) is kind:
                number = self._add(value, is_watched=True)
                detail = getattr(value, "default_factory", getattr(value, "maxlen", None))
                return "held", kind.__name__, number, *self.each([detail, *contents(value)], depth)
            if kind is bytearray:
                return "held", "bytearray", self._add(value, is_watched=True), None, bytes(value)
            if recipe := _recipe(value):
                number = self._add(value, True) if is_table(value) and not is_passing else 0
                return "recipe", number, *(self.write(each, depth + 1, True) for each in recipe)
        return self._object(value, depth)

    def each(self, values: Iterable[Any], depth: int) -> list[Any]:
        items = list(values)
        if set(map(type, items)) <= SCALARS:
            return items
        return [self.write(each, depth + 1) for each in items]

    def change(self, number: int, new: Any) -> Any:
        written = ("tuple", *self.each(new, 1)) if type(new) is list else self.write(new, 1, True)
        return number, written

    def _add(self, value: object, is_watched: bool = False) -> int:
        self._shared.add(number := next(self._numbers), value)
        if is_watched:
            self._shared.watch(number)
        return number

    def _object(self, value: Any, depth: int) -> Any:
        kind = type(value)
        known = self._shared.number_of(kind) or 0
        written = self.write(kind, depth + 1)
        if not known and _equals_anything(value):
            return ("equal",)
        base = next((each for each in BASES if issubclass(kind, each)), None)
        if (base or known < 0) and depth >= DEEPEST:
            raise plain.Unsendable("nested too deeply")
        is_changeable = base in CHANGEABLE.values()
        number = self._add(value, is_changeable or known < 0)
        held: Any = None
        if base:
            held = () if is_changeable else BASES[base](value)
        elif isinstance(value, BaseException):
            held = value.args
        if known < 0:
            held = value.name if isinstance(value, Enum) else held
            return "instance", number, written, *self.each([held, tuple(contents(value))], depth)
        self._texts_left -= 1
        text = self._describer.text(value) if self._texts_left >= 0 else f"<{kind.__name__}>"
        held = tuple(contents(value)) if is_changeable else held
        return "object", number, written, text, self.write(held, depth + 1)

    def _class(self, kind: type, depth: int) -> Any:
        if BUILTINS.get(kind.__name__) is kind:
            return "builtin", kind.__name__
        bases = ("tuple", *self.each(kind.__bases__, depth))
        own = ("tuple", *(name for name in vars(kind) if type(name) is str))
        names = str(kind.__module__), kind.__qualname__
        return "class", self._add(kind), *names, bases, own, kind.__hash__ is not None


def _recipe(value: object) -> Recipe | None:
    with suppress(Exception):  # a stand-in serves for what cannot be taken apart
        return recipe_for(value)
    return None


def _equals_anything(value: object) -> bool:
    with suppress(Exception):
        return (value == object()) is True
    return False
