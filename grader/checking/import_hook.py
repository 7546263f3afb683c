"""Imports an exercise's modules with their assertions rewritten, as `claims.py` does it."""

from __future__ import annotations

import ast
import re
import sys
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any

from grader.checking.claims import TREES, noting
from grader.course.modules import CourseLoader, is_exercise_module

_ASSERTS = re.compile(rb"(?m)^\s*(\w+\.)*assert|student\[")


class _Loader(CourseLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        data = self.get_data(self.path)
        if not _ASSERTS.search(data):
            return super().get_code(fullname)
        return compile(self._tree(data), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        data = self.get_data(self.path)
        vars(module)[TREES] = [partial(self._tree, data)]  # the file may be edited meanwhile
        if b"student[" in data:
            from grader.checking.live.stand_ins import is_instance, is_subclass

            vars(module).update(isinstance=is_instance, issubclass=is_subclass)
        super().exec_module(module)

    def _tree(self, data: bytes) -> ast.Module:
        tree = ast.parse(source := decode_source(data), self.path)
        return noting(tree, source) if _ASSERTS.search(data) else tree


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if is_exercise_module(name) else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin)
        return spec


def rewrite_exercises() -> None:
    """From now on, the modules in exercises' folders are rewritten as they are imported."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
