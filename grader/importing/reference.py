"""Writes an exercise's solution as a module that stands alone."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence

from grader.importing.code import DEFINITIONS, IMPORTS, Step, called_name
from grader.importing.effects import without_assertions
from grader.importing.quoting import quoted
from grader.importing.records import Question
from grader.submission.effects import ANY_NAME, Scope
from grader.submission.needs import Needs

_SHOWING = ("describe", "head", "hist", "info", "plot", "show")
_SET_UP = ("seed", "manual_seed", "setrecursionlimit", "set_printoptions", "set_option")


def reference(
    question: Question, steps: Sequence[Step], names: Collection[str], whole: bool
) -> str:
    """The code that `names` need, or with `whole` all the code up to the question's end."""
    own = {name for step in steps if not step.is_test for name in step.piece.scope.now.binds}
    # Later cells may use what a visible test has defined.
    usable = [
        step
        for step in steps
        if step.is_loaded and not (step.is_test and step.piece.scope.now.binds & own)
    ]
    usable = [step for step in usable if whole or not _only_shows(step, steps)]
    needs = Needs([step.piece for step in usable], names)
    set_up = [step for step in usable if not step.is_test and _sets_up(step)] if names else []
    roots = [step for step in usable if not step.is_test] if whole else set_up
    reads = (name for step in roots for name in step.piece.scope.now.reads)
    needed = needs.of([*names, *reads]) | {step.piece for step in roots}
    if any(ANY_NAME in step.piece.scope.now.binds for step in usable) and names:
        needed |= needs.of([ANY_NAME])
    kept = [step for step in usable if step.piece in needed]
    kept.sort(key=lambda step: getattr(step.piece.node, "module", "") != "__future__")
    text, last = '"""The solution, from the notebook."""', None
    for step in kept:
        source = without_assertions(step.piece) if step.is_test else step.piece.source
        text += _gap(last, step) + source
        last = step
    for written in question.written:
        text += f"\n\n{written.name} = {quoted(written.model or written.rubric[0][0])}"
    return text + "\n"


def _only_shows(step: Step, steps: Sequence[Step]) -> bool:
    """Whether this is a call such as `draw(grid)`, which changes nothing that it is given."""
    node = step.piece.node
    name = called_name(node.value) if isinstance(node, ast.Expr) else ""
    modules = (
        {
            "",
            *(
                n
                for s in steps
                if isinstance(s.piece.node, IMPORTS)
                for n in s.piece.scope.now.binds
            ),
        }
        if name
        else set()
    )
    for each in steps:
        if isinstance(function := each.piece.node, ast.FunctionDef) and function.name == name:
            body, later = Scope(function.body).now, each.piece.scope.later
            given = {part.arg for part in ast.walk(function.args) if isinstance(part, ast.arg)}
            return not (body.stores | later.binds or body.fills & given or later.fills - modules)
    return name in _SHOWING


def _sets_up(step: Step) -> bool:
    match step.piece.node:
        case ast.Expr(value=call):
            return called_name(call) in _SET_UP or step.piece.source.startswith("sys.path.")
        case ast.ImportFrom(module="__future__"):
            return True
    return False


def _gap(last: Step | None, step: Step) -> str:
    nodes = [each.piece.node for each in (last, step) if each]
    if any(isinstance(node, DEFINITIONS) for node in nodes):
        return "\n\n\n"
    is_same_kind = len({isinstance(node, IMPORTS) for node in nodes}) == 1
    return "\n" if last and last.cell is step.cell and is_same_kind else "\n\n"
