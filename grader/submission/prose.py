"""What can be read of each written answer without running anything."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Mapping, Sequence

from grader.result import AnswerCell
from grader.submission.answers import definitions
from grader.submission.cell_answers import cells_of
from grader.submission.documents import Cell
from grader.submission.limits import LONGEST_ANSWER
from grader.submission.outputs import IMAGE_BYTES, MOST_IMAGES, shown
from grader.submission.parsing import Parsed, Piece
from grader.submission.program import Prose, Wanted
from grader.submission.text_cells import answers_in_text


def prose_of(
    files: Sequence[Parsed],
    kept: Sequence[Piece],
    wanted: Mapping[str, Wanted],
    data: Mapping[str, bytes],
) -> dict[str, Prose]:
    """An answer's cells come from the first of `files` that has any. They may show `data`."""
    cells: dict[str, str] = {}
    for parsed in files:
        cells = answers_in_text(parsed, wanted) | cells
    found = {}
    for name in (name for name, answer in wanted.items() if answer.is_prose):
        assigned = [p.node for p in definitions(kept, name, wanted) if name in p.scope.now.binds]
        string = ""
        for node in assigned:
            above = string if isinstance(node, ast.AugAssign) else ""
            string = above + _unevaluated(getattr(node, "value", None))
        found[name] = Prose(string, cells.get(name, ""))
        for parsed in files if wanted[name].cell else ():
            if own := cells_of(parsed, wanted[name]):
                folder = posixpath.dirname(parsed.document.file)
                found[name] = _in_cells(own, [shown(cell, data, folder) for cell in own])
                break
    return found


def _in_cells(cells: Sequence[Cell], seen: Sequence[AnswerCell]) -> Prose:
    images, size, characters = MOST_IMAGES, IMAGE_BYTES * 4 // 3, LONGEST_ANSWER
    for each in seen:
        every, each.images = each.images, []
        for image in every:
            if images and len(image) <= size:
                each.images.append(image)
                images, size = images - 1, size - len(image)
        each.unshown += len(every) - len(each.images)
    text = "\n\n".join(each.source for each in seen)
    for each in seen:
        each.source = each.source[: max(characters, 0)]
        each.printed = each.printed[: max(characters - len(each.source), 0)]
        characters -= len(each.source) + len(each.printed)
    return Prose("", text, tuple(seen), tuple(cell.number for cell in cells))


def _unevaluated(node: ast.expr | None) -> str:
    """The text of a string or of a template, with its fields left in their braces."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = None if node.func.attr == "join" else node.func.value
    match node:
        case ast.Constant(value=str(text)) | ast.BinOp(ast.Constant(value=str(text)), ast.Mod()):
            return text
        case ast.JoinedStr(values=parts):
            return "".join(map(_unevaluated, parts))
        case ast.FormattedValue(value=value):
            try:
                return f"{{{ast.unparse(value)}}}"
            except (RecursionError, ValueError):
                return "{…}"
    return ""
