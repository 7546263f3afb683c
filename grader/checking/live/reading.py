"""Makes copies and stand-ins from the child's descriptions, which are not to be trusted.

`sandbox/child/describing.py` gives their format.
"""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from collections.abc import Sequence
from enum import Enum
from typing import Any

from grader.checking.live.stand_ins import Link, Mirror, Twin, blank, is_stand_in, mirror
from grader.sandbox.child import plain
from grader.sandbox.child.describing import BUILTINS, CHANGEABLE, DEEPEST, SCALARS
from grader.sandbox.child.recipes import joined
from grader.sandbox.child.shared import Shared, contents, fill, is_table

_FRAMES_A_LEVEL = 5


class EqualToAnything(Exception):
    """The student's code gave an object whose `==` is always true."""


class Reader:
    """`texts` has a few words for each stand-in, by its number."""

    def __init__(self, shared: Shared, link: Link) -> None:
        self._shared, self._link = shared, link
        self.texts: dict[int, str] = {}
        self._parts: dict[int, Any] = {}
        self._as_lent: dict[int, tuple[object, object]] = {}

    def read_reply(self, changes: Any, value: Any, parts: list[Any]) -> Any:
        """Makes the changes, and gives the value."""
        outer, self._parts = self._parts, dict(enumerate(parts))
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, _FRAMES_A_LEVEL * DEEPEST))
        try:
            for number, new in changes:
                self._change(number, new)
            return self._read(value)
        finally:
            sys.setrecursionlimit(limit)
            self._parts = outer

    def _read(self, data: Any) -> Any:
        if type(data) in SCALARS:
            return data
        match data:
            case "tuple", *items:
                return tuple(self._each(items))
            case "known", int(number):
                return self._shared.objects[number]
            case "held", str(name), int(number), detail, *items:
                return self._held(name, number, self._read(detail), items)
            case "frozenset", *items:
                return frozenset(_keys(self._each(items)))
            case "recipe", int(number), str(name), *parts:
                made = joined(name, *self._each(parts))
                return (
                    self._add(number, made, is_watched=True) if number and is_table(made) else made
                )
            case "object", int(number), kind, str(text), value:
                self.texts[number] = plain.printable(text[:400])
                return self._object(number, self._read(kind), value)
            case "instance", int(number), kind, value, variables:
                return self._instance(number, self._read(kind), self._read(value), variables)
            case "class", int(number), str(module), str(name), bases, own, bool(is_hashable):
                twin = Twin(self._link, module, name, frozenset(map(str, self._read(own))))
                return self._add(number, mirror(twin, map(_base, self._read(bases)), is_hashable))
            case "part", int(index):
                return self._read(self._parts.pop(index))
            case "builtin", str(name):
                return BUILTINS[name]
            case ("equal",):
                raise EqualToAnything
        raise ValueError("The sandbox sent what is no description of an object.")

    def _change(self, number: int, data: Any) -> None:
        if number not in self._shared.held:
            raise ValueError("The sandbox changed what it was never given.")
        value = self._shared.objects[number]
        if number < 0 and id(value) not in self._as_lent:
            self._as_lent[id(value)] = value, contents(value)
        self._fill(number, value, self._read(data))

    def undo_changes(self) -> None:
        """A check's constants serve the next student too."""
        for value, held in self._as_lent.values():
            fill(value, held)

    def _each(self, items: list[Any]) -> list[Any]:
        return items if set(map(type, items)) <= SCALARS else [*map(self._read, items)]

    def _add(self, number: int, value: Any, is_watched: bool = False) -> Any:
        if number <= 0 or number in self._shared.objects:
            raise ValueError("The sandbox used a number twice.")
        self._shared.add(number, value)
        if is_watched:
            self._shared.watch(number)
        return value

    def _fill(self, number: int, value: Any, new: Any) -> Any:
        if isinstance(value, dict | set):
            _keys(new[::2] if isinstance(value, dict) else new)
        # Hashing a stand-in asks the sandbox, which must not be told of a half-filled container.
        self._shared.held.pop(number, None)
        fill(value, new)
        self._shared.watch(number)
        return value

    def _held(self, name: str, number: int, detail: Any, items: list[Any]) -> Any:
        if name == "bytearray":
            return self._fill(number, self._add(number, bytearray()), *items)
        kind = CHANGEABLE[name]
        empty = (
            deque(maxlen=detail)
            if kind is deque
            else kind(detail)
            if kind is defaultdict
            else kind()
        )
        return self._fill(number, self._add(number, empty), self._each(items))

    def _object(self, number: int, kind: type, value: Any) -> Any:
        if issubclass(_base(kind), tuple(CHANGEABLE.values())):
            return self._fill(number, self._add(number, blank(kind, ())), self._read(value))
        return self._add(number, blank(kind, self._read(value)))

    def _instance(self, number: int, kind: type, value: Any, variables: Any) -> Any:
        if (self._shared.number_of(kind) or 0) >= 0:
            raise ValueError("The check wrote no such class.")
        if issubclass(kind, Enum):
            return self._add(number, kind[value], is_watched=True)
        return self._fill(number, self._add(number, blank(kind, value)), self._read(variables))


def _base(kind: Any) -> type:
    if not isinstance(kind, type):
        raise ValueError("The sandbox sent what is no class.")
    return kind if type(kind) is Mirror or kind in BUILTINS.values() else object


def _keys(keys: Sequence[Any]) -> Sequence[Any]:
    if len(keys) > plain.MAX_EQUAL_HASHES:
        copies = [key for key in keys if not is_stand_in(key)]
        plain.refuse_collisions(copies, [len(copies)])
    return keys
