"""Finds the student's own modules and notebooks, by the paths that their code goes by."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection, Container
from importlib.machinery import ModuleSpec
from itertools import takewhile
from types import ModuleType
from typing import Any

_NOTEBOOK_IMPORTER = ("ipynb", "ipynb.fs", "ipynb.fs.full", "ipynb.fs.defs")
_MODULE_ENDINGS = ("/__init__.py", ".py", ".ipynb")


class StudentModuleFinder:
    """Lets `import` and `%run` reach the other files of the submission.

    `files` are by their paths from the current folder. `run` runs one in a module.
    """

    def __init__(
        self, files: Collection[str], libraries: Container[str], run: Callable[[str, Any], None]
    ) -> None:
        self._home, self._libraries, self._run = os.getcwd(), libraries, run
        self._files = {self._parts(file): file for file in files}
        self._folders = {parts[:end] for parts in self._files for end in range(1, len(parts))}

    def script(self, name: str) -> str | None:
        """The student's own file of that name, or else a script in the working folder."""
        wanted = [self._parts(name + ending) for ending in ("", ".py", ".ipynb")]
        given = name.removesuffix(".py") + ".py"
        if self._parts(given) not in self._files and os.path.isfile(given):
            return given
        return self._files.get(_likeliest(wanted, self._files))

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        if name in _NOTEBOOK_IMPORTER:
            spec = ModuleSpec(name, loader, is_package=True)
            spec.submodule_search_locations = [os.getcwd()]
            return spec
        if not self._files:
            return None
        folders = [".", *sys.path, self._home] if path is None else path
        stems = [os.path.join(str(folder), name.rpartition(".")[2]) for folder in folders]
        wanted = [self._parts(stem + ending) for stem in stems for ending in _MODULE_ENDINGS]
        found = next((parts for parts in wanted if parts in self._files), ())
        is_free = name not in sys.stdlib_module_names and name not in self._libraries
        if not found and is_free and (path is None or name.startswith("ipynb.")):
            # Their sys.path may name a folder of their own machine.
            found = _likeliest(wanted, self._files)
        folder = found[:-1] if found[-1:] == ("__init__.py",) else ()
        if not found and is_free:
            packages = [self._parts(stem) for stem in stems]
            exact = (parts for parts in packages if parts in self._folders)
            folder = next(exact, ()) or _likeliest(packages, self._folders if path is None else ())
        if not found and not folder:
            return None
        spec = ModuleSpec(name, loader, loader_state=self._files.get(found))
        spec.submodule_search_locations = [os.sep.join(folder) or os.sep] if folder else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if file := module.__spec__ and module.__spec__.loader_state:
            module.__file__ = os.path.normpath(os.path.join(self._home, file))
            self._run(file, vars(module))

    def _parts(self, path: str) -> tuple[str, ...]:
        return tuple(os.path.abspath(path.replace("\\", "/")).split(os.sep))


def _likeliest(
    wanted: list[tuple[str, ...]], paths: Collection[tuple[str, ...]]
) -> tuple[str, ...]:
    """The path whose end is most like one that is wanted. Its name, at least, must be the same."""

    def likeness(path: tuple[str, ...]) -> int:
        pairs = (map(str.__eq__, path[::-1], each[::-1]) for each in wanted)
        return max(sum(takewhile(bool, same)) for same in pairs) - (path[-1] == "__init__.py")

    exact = next((each for each in wanted if each in paths), None)
    alike = (
        path for path in sorted(paths, key=lambda path: (len(path), path)) if likeness(path) > 0
    )
    return exact or max(alike, key=likeness, default=())
