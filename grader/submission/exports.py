"""Finds the cells in a script that was exported from a notebook, by Jupyter or by jupytext."""

from __future__ import annotations

import re
from collections.abc import Iterator

from grader.submission.documents import Cell

_START = re.compile(r"(?m)^# (In\[[\d ]*\]:|%%.*)\n")


def exported_cells(script: str) -> list[Cell]:
    """Empty if the script shows no cells. They have no numbers, as their lines are the script's."""
    head, *parts = _START.split(script)
    cells = list(_texts(head)) if parts else []
    for mark, source in zip(parts[::2], parts[1::2]):
        if "[markdown]" in mark:
            cells.append(_text(source))
            continue
        # Jupyter gives a text cell no mark of its own, but leaves two empty lines after code.
        code, gap, rest = source.strip("\n").rpartition("\n\n\n")
        if mark.startswith("In") and gap and all(each[:1] in "#" for each in rest.split("\n")):
            cells += [Cell(None, code), *_texts(rest)]
        elif mark.startswith("In") and source.startswith("\n" * 5):  # an empty code cell
            cells += [Cell(None, ""), *_texts(source)]
        else:
            cells.append(Cell(None, source.strip("\n")))
    return cells


def _texts(comments: str) -> Iterator[Cell]:
    return map(_text, filter(str.strip, comments.split("\n\n")))


def _text(comment: str) -> Cell:
    return Cell(None, re.sub(r"(?m)^# ?", "", comment).strip(), is_code=False)
