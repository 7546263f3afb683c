"""Import a course's trusted Python: its checks, and the packages they share."""

from __future__ import annotations

import hashlib
import re
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType


def make_importable(exercises_dir: Path) -> str:
    """Returns the name of a package that holds this course's exercises.

    Under a parent of their own, exercises named `queue` or `heapq` hide no other module.
    """
    parent = "course_" + hashlib.sha256(bytes(exercises_dir)).hexdigest()[:8]
    if parent not in sys.modules:
        sys.path += [str(exercises_dir), str(exercises_dir.parent / "student_template")]
        spec = ModuleSpec(parent, None, is_package=True)
        spec.submodule_search_locations = [str(exercises_dir)]
        sys.modules[parent] = module_from_spec(spec)
    return parent


def import_file(path: Path) -> ModuleType:
    """Import `exercises/<id>/<name>.py`. Its relative imports reach the files beside it."""
    parent = make_importable(path.parents[1])
    return import_module(f"{parent}.{path.parent.name}.{path.stem}")


def optional_module(folder: Path, name: str) -> ModuleType | None:
    path = folder / f"{name}.py"
    return import_file(path) if path.is_file() else None


def is_exercise_module(name: str) -> bool:
    """Whether a module of this name is a file in an exercise's folder."""
    return re.match(r"course_[0-9a-f]{8}\.", name) is not None
