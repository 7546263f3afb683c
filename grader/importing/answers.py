"""Finds a question's rules, and its answers: the names that solutions bind and tests use."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Sequence
from typing import Any

from grader.importing.code import DEFINITIONS, IMPORTS, Step, pieces_of
from grader.importing.records import Question
from grader.submission.effects import ANY_NAME
from grader.submission.needs import Needs

_FORBIDDEN = re.compile(r"(?im)^[ \t]*#+ *forbidden\s*:(.*)$")


def forbidden(question: Question) -> list[str]:
    lists = list(question.forbidden)
    for cell in question.cells:
        lists += _FORBIDDEN.findall(cell.whole) if cell.is_code else []
        match cell.stored:
            case {"metadata": {"grader": {"forbidden": list(listed)}}}:
                lists += map(str, listed)
    names = (name for each in lists for name in re.findall(r"[^\W\d][\w.]*\w|[^\W\d]", each))
    return list(dict.fromkeys(names))


def answer_names(question: Question, steps: Sequence[Step], uses: Iterable[set[str]]) -> list[str]:
    """`steps` end with the question, and `uses` has the student's names that each test reads."""
    code = [step for step in steps if not step.is_test]
    solutions = [step for step in code if step.origin == "solution"]
    fixed = Needs([step.piece for step in code], ()).fixed
    own = _set_by((step for step in solutions if step.cell in question.cells), fixed)
    anyones = _set_by(solutions, fixed)
    needs = Needs([step.piece for step in code], anyones)
    known = [name for step in code for name in sorted(step.piece.scope.now.binds - {ANY_NAME})]
    found: set[object] = set()
    for used in uses:
        reached = needs.of(used)
        direct = used.intersection(own)
        found |= direct or used.intersection(anyones) or reached.intersection(own)
    # A test may look at a figure or a file instead, and then any name shows that work was begun.
    in_cells = [step for step in code if step.cell in question.answer_cells]
    return (
        [name for name in dict.fromkeys([*own, *anyones]) if name in found]
        or own
        or _set_by(in_cells, fixed)
        or [name for name in known if any(name in s.piece.scope.now.reads for s in in_cells)][:1]
        or [name for name in dict.fromkeys(known) if any(name in used for used in uses)]
    )


def _set_by(steps: Iterable[Step], fixed: set[str]) -> list[str]:
    names: list[str] = []
    for step in (step for step in steps if not isinstance(step.piece.node, IMPORTS)):
        now = step.piece.scope.now
        names += sorted((now.binds | ((now.stores | now.fills) - fixed)) - {ANY_NAME, ""})
    return list(dict.fromkeys(names))


def described(name: str, steps: Sequence[Step]) -> dict[str, Any]:
    """The `kind`, `parameters` and `starter` of an answer, as spec.json has them."""
    binders = [s for s in steps if not s.is_test and name in s.piece.scope.now.binds]
    if not binders:
        return {"kind": "value", "starter": "..."}
    node, cell = binders[-1].piece.node, binders[-1].cell
    blanks = [piece for piece in pieces_of(cell.blank) if name in piece.scope.now.binds]
    blank = blanks[-1] if blanks and binders[-1].origin == "solution" else None
    if not isinstance(node, DEFINITIONS):
        match blank and blank.node:
            case ast.Assign(targets=[ast.Name()], value=value) if _is_placeholder(value):
                return {"kind": "value", "starter": ast.unparse(value)}
        return {"kind": "value", "starter": "..."}
    starter = {"starter": blank.source} if blank and isinstance(blank.node, DEFINITIONS) else {}
    if isinstance(node, ast.ClassDef):
        return {"kind": "class", **starter}
    parameters = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
    return {"kind": "function", "parameters": parameters, **starter}


def _is_placeholder(value: ast.expr) -> bool:
    """A skeleton such as `total = f(x)` can be left as it is, and still be right."""
    return not any(isinstance(part, ast.Name) for part in ast.walk(value))
