"""Opens an instructor's notebook, and tells which tool it was written for."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.importing import nbgrader, otter, otter_solutions, regions
from grader.importing.attachments import withhold_attachment
from grader.importing.records import Cell, CellError, Notebook
from grader.submission.documents import clean_text

_STUB = re.compile(r"YOUR (CODE|ANSWER) HERE\W*(raise NotImplementedError|$)")


def read_notebook(path: Path) -> Notebook:
    try:
        cells = _cells(path)
        nbgrader.apply_own_markers(cells, path.resolve().parent)
        if not otter.is_otters(cells) and any("otter.Notebook(" in cell.whole for cell in cells):
            raise GraderError(
                f"{path} is a student's copy, or another that otter has made. Import the source "
                "notebook, which has the BEGIN QUESTION cells."
            )
        if _is_handout(cells):
            raise GraderError(
                f"{path} is a student's copy, which has neither the solutions nor the hidden "
                "tests. Import the source notebook that it was made from. If this is that one, "
                "put a solution between `### BEGIN SOLUTION` and `### END SOLUTION`."
            )
        if otter.is_otters(cells):
            notebook = otter.read(cells, path.parent)
        else:
            _refuse_otters_markers(cells)
            notebook = nbgrader.read(cells)
        for cell in notebook.cells:
            withhold_attachment(cell)
    except CellError as error:
        raise GraderError(f"{path}: {error}") from error
    if not notebook.questions:
        raise GraderError(
            f"{path} has no question. Put each solution between `### BEGIN SOLUTION` and "
            "`### END SOLUTION`, and its `assert` lines in a cell below."
        )
    return notebook


def _cells(path: Path) -> list[Cell]:
    try:
        stored = json.loads(path.read_bytes(), strict=False)
    except (ValueError, RecursionError) as error:
        raise _damaged(path) from error
    match stored:
        case {"worksheets": _}:
            raise GraderError(f"{path} is in an old format. Open it in Jupyter, and save it.")
        case {"metadata": {"kernelspec": {"language": str(name)}}} | {
            "metadata": {"language_info": {"name": str(name)}}
        } if name and "python" not in name.lower():
            raise GraderError(f"{path} is a notebook in {name}. Only Python can be graded.")
        case {"cells": list(entries)}:
            return [_cell(number, entry, path) for number, entry in enumerate(entries, 1)]
    raise _damaged(path)


def _cell(number: int, entry: Any, path: Path) -> Cell:
    match entry:
        case {"cell_type": "code" | "markdown" | "raw" as kind, "source": str() | list() as lines}:
            if all(isinstance(line, str) for line in lines):
                cell = Cell.given(number, kind, clean_text("".join(lines)))
                has_metadata = isinstance(entry.get("metadata"), dict)
                cell.stored = entry if has_metadata else entry | {"metadata": {}}
                return cell
    raise _damaged(path, f"cell {number} is damaged")


def _damaged(path: Path, fault: str = "it is damaged, or no notebook") -> GraderError:
    return GraderError(f"{path}: {fault}. Check that it opens in Jupyter, and save it again.")


def _is_handout(cells: list[Cell]) -> bool:
    if any(regions.has_marker(cell.whole) for cell in cells) or otter.is_otters(cells):
        return False
    answers = [cell for cell in cells if nbgrader.metadata_of(cell).get("solution")]
    blank = [cell for cell in answers if _STUB.search(cell.whole)]
    # nbgrader stamps the cells that it hands out.
    is_stamped = all("checksum" in nbgrader.metadata_of(cell) for cell in answers)
    if answers:
        return is_stamped or 2 * len(blank) > len(answers)
    return any(map(_is_ours, cells))


def _is_ours(cell: Cell) -> bool:
    ours = cell.stored["metadata"].get("grader")
    return isinstance(ours, dict) and "exercise" in ours


def _refuse_otters_markers(cells: list[Cell]) -> None:
    """Read by nbgrader's rules, a line that is marked in otter's way would be handed out."""
    for cell in cells:
        if cell.is_code and not nbgrader.metadata_of(cell).get("solution"):
            for line in regions.lines_of(cell):
                code = line.text.partition("#")[0]
                if not line.inside and code.strip() and otter_solutions.has_line_marker(line.text):
                    raise CellError(
                        cell,
                        "`# SOLUTION` marks a line only in a notebook with otter's BEGIN QUESTION. "
                        "Put the line between `### BEGIN SOLUTION` and `### END SOLUTION`.",
                    )
