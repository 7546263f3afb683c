"""What student code can import besides the standard library."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from types import FunctionType
from typing import Any


class PackageFinder:
    """Finds allowed packages by their own paths, as the folder that holds them is closed."""

    def __init__(self, paths: dict[str, str]) -> None:
        self.paths = paths

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not (location := self.paths.get(name)):
            return None
        if not os.path.isdir(location):
            return spec_from_file_location(name, location)
        if os.path.exists(source := os.path.join(location, "__init__.py")):
            return spec_from_file_location(name, source)
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [location]
        return spec


def import_library(name: str, folder: str) -> dict[str, Callable[..., Any]]:
    """Imports a package and its submodules. Gives their functions, by "module:function"."""
    modules = [import_module(name)]
    for entry in sorted(os.listdir(folder)):
        stem, suffix = os.path.splitext(entry)
        if suffix == ".py" and stem.isidentifier() and not stem.startswith("__"):
            modules.append(import_module(f"{name}.{stem}"))
    functions: dict[str, Callable[..., Any]] = {
        f"{module.__name__}:{key}": value
        for module in modules
        for key, value in vars(module).items()
        if isinstance(value, FunctionType | type)
    }
    for entry in sorted(os.listdir(folder)):
        if os.path.exists(os.path.join(folder, entry, "__init__.py")):
            functions |= import_library(f"{name}.{entry}", os.path.join(folder, entry))
    return functions


def prepare(settings: dict[str, Any]) -> tuple[PackageFinder, dict[str, Callable[..., Any]]]:
    """Imports what every submission shares, and gives the finder and the possible drivers."""
    finder = PackageFinder(settings["packages"])
    sys.meta_path.append(finder)
    drivers: dict[str, Callable[..., Any]] = {}
    for library in settings["libraries"]:
        drivers |= import_library(library, finder.paths[library])
    for name in settings["preload"]:
        with suppress(Exception):  # the student's own import will say why
            import_module(name)
    return finder, drivers
