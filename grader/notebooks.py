"""Writes notebooks. nbformat is imported late, as that takes longer than a whole grading."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import Any

Cell = dict[str, Any]
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def code_cell(source: str, shown: dict[str, str] | None = None) -> Cell:
    """`shown` is a saved output, by media type."""
    v4 = import_module("nbformat.v4")
    outputs = [v4.new_output("display_data", shown)] if shown else []
    cell: Cell = v4.new_code_cell(source, outputs=outputs)
    return cell


def text_cell(source: str) -> Cell:
    cell: Cell = import_module("nbformat.v4").new_markdown_cell(source)
    return cell


def notebook_bytes(cells: Iterable[Cell]) -> bytes:
    """The same cells give the same bytes, so their ids are not left to chance."""
    nbformat = import_module("nbformat")
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, 1)]
    notebook = nbformat.v4.new_notebook(cells=numbered, metadata=_METADATA)
    text: str = nbformat.writes(nbformat.from_dict(notebook))
    return f"{text}\n".encode(errors="replace")
