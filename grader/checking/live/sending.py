"""Pickles a request. A check's own functions and classes go as code, so nothing calls back."""

from __future__ import annotations

import io
import os
import pathlib
import pickle
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePath
from types import BuiltinFunctionType, FunctionType, GeneratorType, SimpleNamespace
from typing import Any

import cloudpickle

from grader.checking.live.files import open_as_in_sandbox
from grader.checking.live.stand_ins import is_instance, is_stand_in, is_subclass
from grader.checking.live.translating import Call, translated
from grader.course.modules import is_exercise_module
from grader.sandbox.child.describing import CHANGEABLE, SCALARS
from grader.sandbox.child.rebuilding import MAKERS
from grader.sandbox.child.shared import Shared, SharedFile, is_table

# A generator cannot cross, so this many of its items do.
_MOST_GENERATED = 100_000
_WATCHED = (*CHANGEABLE.values(), bytearray, io.StringIO, SharedFile, SimpleNamespace)
_AS_USUAL = {is_instance: "isinstance", is_subclass: "issubclass", open_as_in_sandbox: "open"}
_MAKERS = {id(maker): name for name, maker in MAKERS.items()}
_PATHS = {type(Path()): Path, type(PurePath()): PurePath}
_OF_THIS_SYSTEM = (os.name, os.path.__name__)
_PICKLES_NO_ITERTOOLS = sys.version_info >= (3, 14)


def pickled(request: object, shared: Shared, numbers: Iterator[int], is_foreign: bool) -> bytes:
    """The request with what has changed here, and then the list of what it lends.

    The sandbox `is_foreign` if it runs another version of Python.
    """
    changes = tuple((n, tuple(new) if type(new) is list else new) for n, new in shared.changes())
    sender = _Sender(data := io.BytesIO(), shared, is_foreign)
    sender.dump((request, changes))
    lent = tuple((next(numbers), value) for value in sender.lent.values())
    sender.dump(lent)
    for number, value in lent:
        shared.add(number, value)
        shared.watch(number)
    return data.getvalue()


class _Sender(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, shared: Shared, is_foreign: bool) -> None:
        super().__init__(file, protocol=4)
        self._shared, self._is_foreign = shared, is_foreign
        self.lent: dict[int, Any] = {}
        self._keys: dict[int, tuple[int, str | bytes]] = {}

    def persistent_id(self, value: Any) -> object:
        kind = type(value)
        if kind in SCALARS or kind is tuple or kind is Call:
            return None
        if id(value) in _MAKERS:
            return _MAKERS[id(value)]
        # A function goes again each time, as the variables that it reads may have changed.
        if kind is not FunctionType and (number := self._shared.number_of(value)):
            return number
        if is_stand_in(value):
            raise pickle.PicklingError("This object is from before the student's code restarted.")
        owner = value if kind is FunctionType or isinstance(value, type) else kind
        if str(owner.__module__).startswith("grader.checking") and owner not in _AS_USUAL:
            raise pickle.PicklingError(f"{owner.__name__} must not reach the student's code.")
        if kind in _WATCHED or is_table(value) or _is_own(owner) or _is_material(kind):
            self.lent[id(value)] = value
        if kind is SharedFile or (is_table(value) and kind.__name__ != "ndarray"):
            if id(value) not in self._keys:  # a frame's insides are not for watching one by one
                source = value.name if kind is SharedFile else cloudpickle.dumps(value)
                self._keys[id(value)] = len(self._keys), source
            return self._keys[id(value)]
        return None

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        # Since 3.14, the iterators of itertools can be neither pickled nor unpickled.
        is_bound = kind.__module__ == "itertools" and (self._is_foreign or _PICKLES_NO_ITERTOOLS)
        if kind is GeneratorType or is_bound:
            return iter, (tuple(islice(value, _MOST_GENERATED)),)
        if kind is FunctionType and value in _AS_USUAL:
            return eval, (_AS_USUAL[value], {})
        if portable := _on_any_system(value):
            return portable
        usual = super().reducer_override(value)
        return translated(value, usual) if self._is_foreign else usual


def _on_any_system(value: Any) -> Any:
    """What stands for this system's paths and functions becomes that of the sandbox's system."""
    kind = type(value)
    if kind in _PATHS:
        return _PATHS[kind], (value.as_posix(),)
    if kind is type and value.__module__ == "pathlib._local":  # where only Python 3.13 has them
        return getattr, (pathlib, value.__name__)
    if value is os.path:
        return getattr, (os, "path")
    if kind in (FunctionType, BuiltinFunctionType) and value.__module__ in _OF_THIS_SYSTEM:
        name = value.__name__
        for module in (os, os.path):
            if getattr(module, name, None) is value:
                return getattr, (module, name)
    return None


def _is_own(definition: Any) -> bool:
    """Whether a check wrote this function or class. The sandbox cannot import it, then."""
    name = str(definition.__module__)
    if is_exercise_module(name):
        cloudpickle.register_pickle_by_value(sys.modules[name])
    return name == "__main__" or is_exercise_module(name)


def _is_material(kind: type) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return bool(file) and Path.cwd() in Path(str(file)).parents and "site-packages" not in str(file)
