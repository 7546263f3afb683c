"""Hides the tests that could not run in a student's folder, however they were marked."""

from __future__ import annotations

import re

from grader.importing.code import pieces_of, used_names
from grader.importing.records import Cell, Notebook

_IMPORT = re.compile(r"(?m)^(?:from|import) +(grader|hypothesis)\b[^(\n]*$\n?")


def hide(notebook: Notebook, cell: Cell, why: str) -> None:
    if cell.solved.strip():
        cell.solved, cell.blank = "", None if cell.blank is None else ""
        notebook.remark(cell, f"{why} So the whole test is hidden.")


def hide_comparisons(notebook: Notebook) -> None:
    """A comparison needs the reference. Students would not have what it imports either."""
    code = [cell for cell in notebook.cells if cell.is_code]
    for cell in code:
        if cell.role == "test" and "compare_with_reference" in cell.solved:
            hide(notebook, cell, "It compares with the reference.")
    used = {name for cell in code for name in used_names(pieces_of(cell.solved))}
    for cell in (cell for cell in code if cell.role != "test"):
        for line in _IMPORT.finditer(cell.blank or ""):
            if not any(piece.scope.now.binds & used for piece in pieces_of(line[0])):
                cell.solved = cell.solved.replace(line[0].strip(), "", 1)
                cell.blank = (cell.blank or "").replace(line[0], "", 1)


def hide_dependents(notebook: Notebook) -> None:
    """A visible test may use a name that only an earlier hidden one defines."""
    hidden, visible = set[str](), set[str]()
    for cell in (cell for cell in notebook.cells if cell.is_code):
        lacking = used_names(pieces_of(cell.solved)) & (hidden - visible)
        if lacking and cell.role == "test":
            hide(notebook, cell, f"It uses {min(lacking)}, which only hidden code defines.")
        for names, source in ((hidden, cell.whole), (visible, cell.solved)):
            names.update(name for piece in pieces_of(source) for name in piece.scope.now.binds)
