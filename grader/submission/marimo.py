"""Reads a marimo notebook, which is a module that keeps each cell in a function."""

from __future__ import annotations

import re
from collections import Counter

from grader.submission.documents import Cell, Document
from grader.submission.lexing import logical_lines

_IS_MARIMO = re.compile(r"(?m)^app *= *marimo\.App\(")
_CELL = re.compile(r"@app\.cell\b|with +app\.setup\b")
_WRAPPING = re.compile(r"@app\.(?:function|class_definition)\b|    return\b")
_PRIVATE = re.compile(r"(?m)^(?:def |class |for )?(_[A-Za-z]\w*)(?= *[=(:]| in )")
_NAME = re.compile(r"(?<![\w.])_\w+")


def unwrapped(document: Document) -> Document:
    """The same lines, without the wrapping. A cell that uses a later one waits for it."""
    if document.is_notebook or not any(_IS_MARIMO.search(c.source) for c in document.cells):
        return document
    text = document.cells[0].source
    cells, is_header, is_inside = [[""]], False, False
    for start, end in logical_lines(text):
        line = text[start:end]
        is_at_margin = bool(re.match(r"[^\s#]", line))
        if is_at_margin and not is_header:
            cells.append([])
            is_header = is_inside = bool(_CELL.match(line))
        if is_header or (_WRAPPING.match(line) and (is_inside or is_at_margin)):
            is_header = is_header and line.startswith("@")
            line = "\n" * line.count("\n")
        cells[-1].append(line.removeprefix("    ") if is_inside else line)
    sources = ["".join(lines) for lines in cells]
    # A name that starts with an underscore belongs to its own cell.
    uses = Counter(name for source in sources for name in set(_PRIVATE.findall(source)))
    shared = {name for name, count in uses.items() if count > 1}
    text = "".join(_renamed(source, shared, number) for number, source in enumerate(sources))
    return document._replace(cells=(Cell(None, text),))


def _renamed(source: str, names: set[str], number: int) -> str:
    return _NAME.sub(lambda name: f"{name[0]}_{number}" if name[0] in names else name[0], source)
