"""Import a course's trusted Python: its checks, and the packages they share.

A course's package is imported by its own name. If another course in this process has that name
already, it goes under the course's parent package, and the course's `import` statements lead there.
"""

from __future__ import annotations

import builtins
import hashlib
import re
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

from grader.course.file_errors import naming_the_file
from grader.course.files import read_python
from grader.course.loading import Course

_COURSE_FOLDERS = ("exercises", "student_template")


class _CourseImports:
    """Decides which course each of one course's `import` statements reaches."""

    def __init__(self, course: Course) -> None:
        self.parent = "course_" + hashlib.sha256(bytes(course.exercises_dir)).hexdigest()[:8]
        self.folders = [course.exercises_dir, course.template_dir]
        self._base = _imports_of(course.base.exercises_dir) if course.base else None
        self._changed = set(course.changed_ids)
        self._plain, self._moved = set[str](), set[str]()
        for name in filter(str.isidentifier, _names_in(self.folders)):
            places = set(_places_of(name)) - set(self.folders)
            if self._base and name in self._changed:
                places -= set(self._base.folders)
            if not places:
                self._plain.add(name)
            elif all(place.name in _COURSE_FOLDERS for place in places):
                self._moved.add(name)
        self.builtins = vars(builtins)
        if self._moved or (self._base and self._base._moved):
            self.builtins = self.builtins | {"__import__": self._import}
            if _Finder not in sys.meta_path:
                sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
        spec = ModuleSpec(self.parent, None, is_package=True)
        spec.submodule_search_locations = list(map(str, self.folders))
        sys.modules[self.parent] = module_from_spec(spec)
        sys.path += spec.submodule_search_locations

    def forget(self) -> None:
        sys.path[:] = [each for each in sys.path if Path(each) not in self.folders]
        for name in list(sys.modules):
            if name.partition(".")[0] in {self.parent, *self._plain} - self._changed:
                del sys.modules[name]

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        parent = None if level else self._parent_of([*name.split("."), *(fromlist or ())])
        if parent is None:
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{parent}.{name}", fromlist=fromlist)
        return module if fromlist else sys.modules[f"{parent}.{name.partition('.')[0]}"]

    def _parent_of(self, parts: Sequence[str]) -> str | None:
        """In an exercise that this course only changes, the bundled files come first."""
        if self._base:
            bundled = self._base.folders[0].joinpath(*parts[:2]).with_suffix(".py")
            is_own = parts[0] in self._plain or parts[0] in self._moved
            if not is_own or (parts[0] in self._changed and bundled.is_file()):
                return self._base._parent_of(parts)
        return self.parent if parts[0] in self._moved else None


class CourseLoader(SourceFileLoader):
    """Runs a file with the built-ins that hold its course's `__import__`."""

    def exec_module(self, module: ModuleType) -> None:
        if course := _owner_of(self.path):
            vars(module)["__builtins__"] = course.builtins
        super().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader) and _owner_of(spec.loader.path):
            spec.loader = CourseLoader(name, spec.loader.path)
            return spec
        return None


_opened: dict[Path, _CourseImports] = {}
_lock = RLock()


def make_importable(exercises_dir: Path) -> str:
    """Returns the name of a package that holds this course's exercises.

    Under a parent of their own, exercises named `queue` or `heapq` hide no other module.
    """
    return _imports_of(exercises_dir).parent


def import_file(path: Path) -> ModuleType:
    """Import `exercises/<id>/<name>.py`. Its relative imports reach the files beside it."""
    parent = make_importable(path.parents[1])
    with naming_the_file():
        return import_module(f"{parent}.{path.parent.name}.{path.stem}")


def optional_module(folder: Path, name: str) -> ModuleType | None:
    path = folder / f"{name}.py"
    return import_file(path) if path.is_file() else None


def is_exercise_module(name: str) -> bool:
    """Whether a module of this name is a file in an exercise's folder."""
    return re.match(r"course_[0-9a-f]{8}\.", name) is not None


def run_solution(path: Path, exercises_dir: Path) -> ModuleType:
    """Runs a file under reference/, which imports what its course's checks can."""
    module = ModuleType("solution")
    vars(module)["__builtins__"] = _imports_of(exercises_dir).builtins
    exec(compile(read_python(path), path, "exec", dont_inherit=True), vars(module))
    return module


def _imports_of(exercises_dir: Path) -> _CourseImports:
    with _lock:
        if exercises_dir not in _opened:
            # A temporary copy of a course gives its names back once it is gone.
            for gone in [each for each in _opened if not each.exists()]:
                _opened.pop(gone).forget()
            _opened[exercises_dir] = _CourseImports(Course(exercises_dir.parent))
        return _opened[exercises_dir]


def _owner_of(file: str) -> _CourseImports | None:
    above = set(Path(file).parents)
    return next((each for each in [*_opened.values()] if above.intersection(each.folders)), None)


def _names_in(folders: Sequence[Path]) -> Iterator[str]:
    for path in (path for folder in folders for path in folder.glob("*")):
        if path.suffix == ".py" or any(path.glob("**/*.py")):
            yield path.stem


def _places_of(name: str) -> list[Path]:
    """The folders in which `import name` would now find it."""
    try:
        spec = find_spec(name)
    except ValueError:  # It is imported, and was made without a file.
        return [Path()]
    found = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return [Path(each).parent for each in found]
