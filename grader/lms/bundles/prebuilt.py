"""Keeps the WebAssembly sandbox beside a bundle's libraries, so that no submission waits for it."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from grader.sandbox.wasm import cache

_FOLDER = Path(sys.prefix, "wasm-cache")


def build() -> None:
    """For install.sh. The user's own cache will not do, since another user may do the grading."""
    _FOLDER.mkdir(exist_ok=True)
    os.environ[cache.SETTING] = str(_FOLDER)
    built = cache.built()
    if not built.is_relative_to(_FOLDER.resolve()):
        shutil.copytree(built, _FOLDER / built.parent.name / built.name, dirs_exist_ok=True)


def use() -> None:
    if _FOLDER.is_dir():
        os.environ.setdefault(cache.SETTING, str(_FOLDER))
