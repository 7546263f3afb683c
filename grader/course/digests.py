"""A digest of an author's data that is the same in every process, folder and version of Python."""

from __future__ import annotations

import dataclasses
import hashlib
import json
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from functools import cached_property
from numbers import Number
from pathlib import PurePath
from typing import Any

from grader.i18n import Lazy


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(_plain(value, ())).encode()).hexdigest()


def _plain(value: Any, within: tuple[int, ...]) -> object:
    """`within` holds the containers around the value, which it may refer back to."""
    if value is None or isinstance(value, str | int | float | bool):
        return value
    if id(value) in within:
        return ["within", within.index(id(value))]
    within = (*within, id(value))
    if isinstance(value, range):  # It may be too long to list.
        return ["range", value.start, value.stop, value.step]
    if isinstance(value, Mapping):
        return [_plain(item, within) for item in value.items()]
    if isinstance(value, Set):
        return sorted(json.dumps(_plain(item, within)) for item in value)
    if isinstance(value, Sequence):
        return [_plain(item, within) for item in value]
    return _plain(_content(value), within)


def _content(value: Any) -> object:
    """What an object holds, without the addresses and paths that its `repr` may show."""
    if isinstance(value, Lazy):
        return value.text
    if isinstance(value, PurePath | Enum):
        return value.name
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if isinstance(value, Number):
        return str(value)
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    kind: Any = type(value)
    slots = [name for base in kind.__mro__ for name in getattr(base, "__slots__", ())]
    held = {
        name: getattr(value, name, None)
        for name in sorted({*getattr(value, "__dict__", ()), *slots})
        if not name.startswith("__") and not isinstance(getattr(kind, name, None), cached_property)
    }
    # Private attributes are often caches, which fill up as the object is used.
    public = {name: item for name, item in held.items() if not name.startswith("_")}
    return public or held or (kind.__name__ if kind.__repr__ is object.__repr__ else repr(value))
