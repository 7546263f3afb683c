"""Writes notebooks. nbformat is imported late, as that takes longer than a whole grading."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from html import escape
from importlib import import_module
from typing import Any

Cell = dict[str, Any]
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_HINT = re.compile(r'(?ms)<details data-hint="(\w{8})">((?:(?!<details data-hint).)*?)^</details>')


def code_cell(source: str, shown: dict[str, str] | None = None) -> Cell:
    """`shown` is a saved output, by media type."""
    v4 = import_module("nbformat.v4")
    outputs = [v4.new_output("display_data", shown)] if shown else []
    cell: Cell = v4.new_code_cell(source, outputs=outputs)
    return cell


def text_cell(source: str) -> Cell:
    cell: Cell = import_module("nbformat.v4").new_markdown_cell(source)
    return cell


def folded_hint(label: str, markdown: str) -> str:
    """A fold for a text cell. Its checksum tells it from one that a student has written in."""
    # Classic Jupyter's style sheet takes a summary's arrow away.
    summary = f'<summary style="display: list-item; cursor: pointer">{escape(label)}</summary>'
    inside = f"\n{summary}\n\n{markdown}\n\n"
    return f'<details data-hint="{_checksum(inside)}">{inside}</details>'


def without_hints(source: str, *, keep_lines: bool) -> str:
    """A cell's source without the hints that stand in it as they were handed out."""

    def removed(hint: re.Match[str]) -> str:
        if hint[1] != _checksum(hint[2]):
            return hint[0]
        return "\n" * hint[0].count("\n") if keep_lines else ""

    return _HINT.sub(removed, source)


def _checksum(text: str) -> str:
    """Spaces do not count, since editors trim and wrap lines."""
    return format(zlib.crc32("".join(text.split()).encode(errors="replace")), "08x")


def notebook_bytes(cells: Iterable[Cell]) -> bytes:
    """The same cells give the same bytes, so their ids are not left to chance."""
    nbformat = import_module("nbformat")
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)]
    notebook = nbformat.v4.new_notebook(cells=numbered, metadata=_METADATA)
    text: str = nbformat.writes(nbformat.from_dict(notebook))
    return f"{text}\n".encode(errors="replace")
