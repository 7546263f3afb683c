"""Makes an import come out as it would on Linux, where the isolation is WebAssembly or nothing."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.importing import mentions
from grader.importing.code import steps_of
from grader.importing.course_files import Layout
from grader.notebooks import notebook_bytes
from grader.sandbox import Sandbox, layers
from grader.sandbox.levels import WASM

_REFUSING = """\
def _refuse(event, details, os=__import__("os")):
    if event in ("open", "os.listdir", "os.scandir") and isinstance(details[0], str | os.PathLike):
        if os.path.normcase(os.path.abspath(details[0]) + os.sep).startswith({places!r}):
            raise PermissionError(13, "Permission denied", str(details[0]))
__import__("sys").addaudithook(_refuse)
"""


def is_wasm_usual() -> bool:
    return not layers.available() and layers.has_wasm()


@contextmanager
def with_every_library(sandbox: Sandbox) -> Iterator[None]:
    """The code is the instructor's own, so it need not do without what WebAssembly lacks."""
    if sandbox.isolation != WASM:
        yield
        return
    sandbox.may_run_natively = True
    with sandbox.natively():
        yield


def solved_notebook(layout: Layout) -> bytes:
    """Unconfined, it could read files by their absolute paths, which no student's code will."""
    solved = layout.notebook_file(is_solved=True)
    if layers.available() or not (places := _absolute_paths(layout)):
        return solved
    first: dict[str, Any]
    first = {"cell_type": "code", "source": _REFUSING.format(places=places), "metadata": {}}
    first |= {"execution_count": None, "outputs": []}
    return notebook_bytes([first, *json.loads(solved)["cells"]])


def _absolute_paths(layout: Layout) -> tuple[str, ...]:
    named = mentions.in_code(step.piece.node for step in steps_of(layout.notebook.cells))
    # Unlike `Path.exists`, it bears any string.
    paths = [each for each in map(Path, named) if each.is_absolute() and os.path.exists(each)]  # noqa: PTH110
    needed = [Path(each) for each in (sys.prefix, sys.base_prefix, tempfile.gettempdir(), __file__)]
    ordinary = (each for each in paths if each.is_file() or each.is_dir())
    own = (path for path in ordinary if not any(each.is_relative_to(path) for each in needed))
    return tuple(sorted(os.path.normcase(f"{os.path.normpath(each)}{os.sep}") for each in own))
