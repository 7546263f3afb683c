"""Wildcards in paths, which no shell of Windows expands. Other arguments are left as typed."""

from __future__ import annotations

import glob
import os
from pathlib import Path
from typing import Any

import click


def fitting(pattern: Path) -> list[Path]:
    """Brackets are first taken as they stand, since folders have them in their names."""
    as_typed = str(pattern)
    found = glob.glob(as_typed.replace("[", "[[]")) or glob.glob(as_typed)  # noqa: PTH207 (may be absolute)
    return sorted(map(Path, found))


def is_pattern(path: Path) -> bool:
    return not set("*?[").isdisjoint(str(path)) and not os.path.lexists(path)


class InputPath(click.Path):
    """A pattern stands for the one file or folder that fits it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        found = fitting(Path(value)) if is_pattern(Path(value)) else []
        if len(found) > 1:
            self.fail(f"{value} fits several, such as {found[0]} and {found[1]}.", param, ctx)
        return super().convert(found[0] if found else value, param, ctx)
