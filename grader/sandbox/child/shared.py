"""Keeps the check's copy of a list, array or frame in step with the student's. Both sides use it.

Whatever crosses gets a number: above 0 if the child sent it first, and below 0 otherwise. Each side
remembers what a changeable object held, and sends its new contents when they differ.
"""

from __future__ import annotations

import dis
import io
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from operator import is_
from pathlib import Path
from types import FunctionType
from typing import Any

_LARGEST_FILE = 8 * 2**20
_WEIGHT_OF_AN_OBJECT = 20


class SharedFile:
    """A file of this name in each side's working folder."""

    def __init__(self, name: str) -> None:
        self.name, self.path = name, Path(name).absolute()

    def read(self) -> bytes | None:
        with suppress(OSError):
            if self.path.is_file() and self.path.stat().st_size <= _LARGEST_FILE:
                return self.path.read_bytes()
        return None

    def write(self, data: bytes | None) -> None:
        if data is None:
            self.path.unlink(missing_ok=True)
        else:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(data)


class Shared:
    """One side's table of the objects that have crossed. `weight` grows with what it watches."""

    def __init__(self) -> None:
        self.objects: dict[int, Any] = {}
        self.held: dict[int, Any] = {}
        self.weight = 0
        self._numbers: dict[int, int] = {}

    def number_of(self, value: object) -> int | None:
        return self._numbers.get(id(value))

    def add(self, number: int, value: object) -> None:
        self.objects[number], self._numbers[id(value)] = value, number
        self.weight += _WEIGHT_OF_AN_OBJECT

    def watch(self, number: int) -> None:
        is_new = number not in self.held
        held = self.held[number] = contents(self.objects[number])
        if is_new and held is not None:
            self.weight += held.size if is_table(held) else len(held)

    def forget(self, number: int) -> None:
        key = id(self.objects.pop(number, None))
        if self._numbers.get(key) == number:
            del self._numbers[key]
        self.held.pop(number, None)

    def has_changes(self) -> bool:
        return not all(_is_same(contents(self.objects[n]), old) for n, old in self.held.items())

    def changes(self) -> list[tuple[int, Any]]:
        """The new contents of whatever has changed since the last time."""
        now = ((number, contents(self.objects[number])) for number in self.held)
        found = [(number, new) for number, new in now if not _is_same(new, self.held[number])]
        self.held.update(found)
        return found

    def change(self, number: int, new: Any) -> None:
        fill(self.objects[number], new)
        self.watch(number)


def is_table(value: object) -> bool:
    """Whether it is exactly a NumPy array, or a frame or series of pandas."""
    return _is_one_of(value, "numpy", "ndarray") or _is_frame(value)


def contents(value: Any) -> Any:
    """A shallow copy of what an object holds. A subclass's own methods are never called."""
    kind = type(value)
    for base in (list, set, deque):
        if issubclass(kind, base):
            return list(base.__iter__(value))
    if issubclass(kind, dict):
        items: Any = value.items() if kind.__module__ == "collections" else dict.items(value)
        return [part for item in items for part in item]
    if is_table(value):
        return value.copy()
    if kind is bytearray:
        return bytes(value)
    if kind is SharedFile:
        return value.read()
    if kind is io.StringIO:
        return "" if value.closed else value.getvalue()
    return [part for item in _variables(value).items() for part in item]


def fill(value: Any, new: Any) -> None:
    """Makes an object hold what `contents` gave for its twin."""
    kind = type(value)
    base: Any = next((each for each in (list, deque, set, dict) if issubclass(kind, each)), None)
    if base:
        base = kind if kind.__module__ == "collections" else base
        pairs = dict(zip(new[::2], new[1::2])) if issubclass(base, dict) else new
        base.clear(value)
        (base.extend if base in (list, deque) else base.update)(value, pairs)
    elif _is_frame(value):
        kind.__init__(value, new)
    elif is_table(value):
        value.shape = new.shape
        value[...] = new
    elif kind is bytearray:
        value[:] = b"" + new
    elif kind is SharedFile:
        value.write(new)
    elif kind is io.StringIO:
        value.seek(0)
        value.truncate()
        value.write(new)
    else:
        _set_variables(value, dict(zip(new[::2], new[1::2])))


def _variables(value: Any) -> dict[str, Any]:
    """What a check's own function, class or instance may count in."""
    own = {name: each for name, each in getattr(value, "__dict__", {}).items() if name[:2] != "__"}
    if isinstance(value, type):
        return {name: each for name, each in own.items() if type(each) in (int, float)}
    for name, cell in _assigned_by(value):
        with suppress(KeyError, ValueError):
            own[f" {name}"] = cell.cell_contents if cell else value.__globals__[name]
    return own


def _set_variables(value: Any, new: dict[str, Any]) -> None:
    for name, cell in _assigned_by(value):
        if f" {name}" in new and cell:
            cell.cell_contents = new[f" {name}"]
        elif f" {name}" in new:
            value.__globals__[name] = new[f" {name}"]
    for name, each in new.items():
        if isinstance(value, type):
            if name in _variables(value):
                setattr(value, name, each)
        elif not name.startswith((" ", "__")):
            # The student's code must not replace a method that the check goes on to call.
            inherited = getattr(type(value), name, None)
            if not callable(inherited) and not isinstance(inherited, property):
                vars(value)[name] = each


def _assigned_by(function: Any) -> Iterator[tuple[str, Any]]:
    """The outer variables that a function assigns, each with its cell unless it is a global."""
    if type(function) is FunctionType:
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
        for step in dis.get_instructions(function):
            if step.opname == "STORE_GLOBAL":
                yield step.argval, None
            elif step.opname == "STORE_DEREF" and step.argval in cells:
                yield step.argval, cells[step.argval]


def _is_same(new: Any, old: Any) -> bool:
    if type(new) is list:
        return len(new) == len(old) and all(map(is_, new, old))
    if _is_frame(new):
        with suppress(Exception):
            return bool(new.equals(old)) and all(
                a.names == b.names for a, b in zip(new.axes, old.axes)
            )
        return False
    if is_table(new):
        return bool(new.shape == old.shape and new.tobytes() == old.tobytes())
    return bool(new == old)


def _is_frame(value: object) -> bool:
    return _is_one_of(value, "pandas", "DataFrame", "Series")


def _is_one_of(value: object, library: str, *names: str) -> bool:
    kind = type(value)
    return kind.__name__ in names and kind is getattr(sys.modules.get(library), kind.__name__, None)
