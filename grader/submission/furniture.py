"""Recognises the cells and calls that a handout adds to a notebook: ours, otter's or okpy's."""

from __future__ import annotations

import ast
import re
from pathlib import PurePosixPath

from grader.submission.documents import Cell
from grader.submission.text_cells import HEADING

_COMMENT = re.compile(r"(?s)<!--.{,300}?-->")
_POINTS = re.compile(r"(?m)^_Points:_ [\d.]+$")
_CHECK = re.compile(r"(?m)^(?:_ *= *)?(?:(?:\w+\.)?check|ok\.grade)\( *[\"']")
_SET_UP = re.compile(
    r"(?m)^(?:import otter\b|from (?:selfcheck|client\.api\S*) import|STUDENT_ID =)"
)
_CLOSING_CODE = re.compile(
    r"(?m)^(?:_ *= *)?(?:(?:selfcheck\.)?hand_in|grader\.(?:check_all|export|to_pdf)|ok\.submit)\("
)
_CLOSING_TEXT = re.compile(
    r"(?m)^## (?:Hand in|Rendre votre travail|Submission)[ \t]*$|^To double-check your work"
    r"|\A\*(?i:.*\b(?:the next question|la question suivante) ).*\*\Z"
)


def bare(text: str) -> str:
    """A text cell without otter's comments and points."""
    return _POINTS.sub("", _COMMENT.sub("", text)).strip()


def is_closing(cell: Cell) -> bool:
    """Whether a handout moves on with this cell: to handing in, or to another exercise."""
    if cell.is_code:
        return bool(_CLOSING_CODE.search(cell.source))
    return bool(_CLOSING_TEXT.search(cell.source) or HEADING.match(cell.source))


def ends_a_question(cell: Cell) -> bool:
    if not cell.is_code:
        return bool(re.match(r"\s*<!-- *(?:END|BEGIN) QUESTION", cell.source))
    lines = [line for line in cell.source.split("\n") if line.strip() and line[0] != "#"]
    return bool(lines) and all(map(_CHECK.match, lines))


def is_furniture(cell: Cell) -> bool:
    is_set_up = cell.is_code and _SET_UP.search(cell.source)
    return bool(is_set_up) or is_closing(cell) or ends_a_question(cell)


def checked_by(node: ast.stmt) -> list[str]:
    """The questions that a statement such as `grader.check("q1")` or `check("ID")` names."""
    match node:
        case ast.Expr(value=call) | ast.Assign(targets=[ast.Name(id="_")], value=call):
            match call:
                case ast.Call(func=ast.Name(id="check") | ast.Attribute(attr="check" | "grade")):
                    texts = (each.value for each in call.args if isinstance(each, ast.Constant))
                    return [PurePosixPath(str(text)).name.removesuffix(".py") for text in texts]
    return []
