"""A test cell may replace a library's function, as in `math.sqrt = None`, to bar or to fake it.

That is meant for the student's code. Left as it is, it would change the grader for every student.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any

import pytest

from grader.checking.live.bridge import Bridge

PATCHED = "@patched"


def rewrite(tree: ast.Module, modules: Collection[str]) -> None:
    """Passes each owner of a changed attribute to `PATCHED`, if it starts with a module's name."""
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    names = {(each.asname or each.name).partition(".")[0] for i in imports for each in i.names}
    names = {*names, *modules} - {"sys"}  # what a test does to `sys.stdout` is followed anyway
    for node in [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]:
        if type(node.ctx) is not ast.Load and ast.unparse(node.value).partition(".")[0] in names:
            node.value = ast.Call(ast.Name(PATCHED, ast.Load()), [node.value], [])


def patcher(bridge: Bridge, patch: pytest.MonkeyPatch) -> Callable[[Any], Any]:
    """What `PATCHED` stands for. `patch` undoes what is changed on this side."""

    def patched(owner: Any) -> Any:
        if type(owner) is not ModuleType:
            return owner
        name = "os.path" if owner is os.path else owner.__name__
        package = name.partition(".")[0]
        is_standard = package in sys.stdlib_module_names
        is_installed = "-packages" in str(getattr(owner, "__file__", ""))
        is_there = is_standard or (is_installed and package in bridge.guest.session.libraries)
        sides = [bridge.module(name, ["__name__"])] if is_there else []

        class Both:
            def __getattr__(self, name: str) -> Any:
                return getattr(owner, name)

            def __setattr__(self, name: str, value: object) -> None:
                for side in sides:
                    setattr(side, name, value)
                if not is_standard:  # the grader itself runs on those
                    patch.setattr(owner, name, value, raising=False)

            def __delattr__(self, name: str) -> None:
                for side in sides:
                    delattr(side, name)
                if not is_standard:
                    patch.delattr(owner, name)

        return Both()

    return patched
