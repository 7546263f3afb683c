"""Reads the comment by which a test cell takes a package's ready-made checks.

It is `# grader: PACKAGE.MODULE.FUNCTION(...)`. The call gives an object with `checks(points)`,
`hidden_checks(points)` and `expect(student, hidden)`.
"""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from grader.importing.code import pieces_of
from grader.importing.records import Cell, CellError

_COMMENT = re.compile(r"(?m)^[ \t]*#[ \t]*grader:[ \t]*((?:\w+\.)+\w+\(.*(?:\n[ \t]*#.*)*)")


class Attachment(NamedTuple):
    """`names` are those that the call's texts begin with. One of them is the student's function."""

    comment: str
    module: str
    call: str
    names: tuple[str, ...]


def withhold_attachment(cell: Cell) -> None:
    """Students get the cell without the comment, and not at all if it then has no code."""
    if (attachment := attachment_in(cell)) and cell.blank:
        rest = re.sub(f"{re.escape(attachment.comment)}\n?", "", cell.blank)
        cell.blank = rest if cell.role != "test" or pieces_of(rest) else None


def attachment_in(cell: Cell) -> Attachment | None:
    """The call may go on over the next lines of the comment."""
    if not cell.is_code or not (found := _COMMENT.search(cell.whole)):
        return None
    lines = found[1].split("\n")
    for count in range(1, len(lines) + 1):
        try:
            call = ast.parse("\n".join(each.lstrip("# \t") for each in lines[:count]), mode="eval")
        except SyntaxError:
            continue
        if isinstance(call.body, ast.Call):
            texts = (each.value for each in call.body.args if isinstance(each, ast.Constant))
            names = tuple(str(each).partition("(")[0].strip() for each in texts)
            module = lines[0].partition("(")[0].rpartition(".")[0]
            comment = "\n".join(found[0].split("\n")[:count])
            return Attachment(comment, module, ast.unparse(call), names)
    raise CellError(cell, "What follows `# grader:` is not a whole call. Is a bracket missing?")
