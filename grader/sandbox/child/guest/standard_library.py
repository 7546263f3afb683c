"""Keeps the standard library, whose sources exist only while the component is being built."""

from __future__ import annotations

import os
import py_compile
from contextlib import suppress
from importlib import import_module

SOURCES = "/python"
# The builder's own folder, which it takes them from.
COMPILED = "/0/compiled"
_OF_NO_USE = {"__pycache__", "site-packages", "idlelib", "turtledemo", "ensurepip", "pydoc_data"}
# What the component holds ready. Each one adds to the memory that every exercise has to copy.
_COMMON = (
    *("bisect", "copy", "functools", "heapq", "json", "math", "numbers", "pprint", "queue"),
    *("string", "textwrap", "time", "dataclasses", "typing", "pathlib", "fractions"),
)


def keep() -> None:
    for folder, inner, names in os.walk(SOURCES):
        inner[:] = [name for name in inner if name not in _OF_NO_USE]
        for path in (os.path.join(folder, name) for name in names if name.endswith(".py")):
            with suppress(py_compile.PyCompileError):
                py_compile.compile(path, COMPILED + path.removeprefix(SOURCES) + "c", doraise=True)
    for name in _COMMON:
        import_module(name)
