"""Turns what a check raised into a failure that shows the call, and what it should have given."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from traceback import walk_tb
from typing import Any, NamedTuple

from grader.checking.claims import CLAIM, LEFT, RIGHT, Claim, ShowsOtherwise
from grader.checking.failures import Failure, Tripped, show, show_whole
from grader.checking.live.stand_ins import is_stand_in
from grader.course import Course
from grader.errors import GraderError
from grader.i18n import translator
from grader.result import Evidence
from grader.sandbox.records import SandboxError

_ = translator(__file__)

_LONGEST, _LONGEST_IN_A_SENTENCE = 2000, 70
_NAMES_THE_EXPECTED = re.compile(r"(?i)\w*(expect|correct|true|want|solution|ref)\w*$|.*approx\(")
_MAKE_CONSTANTS = {"math", "np", "numpy", "set", "float"}
_TURNED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "in": "holds", "not in": "lacks"}


class Context(NamedTuple):
    """What is known of the check. `cell` is the source of the test cell that raised, if one did."""

    is_hidden: bool
    last_call: str
    cell: str = ""


def assertion_failure(error: BaseException, context: Context) -> Failure:
    """An author's own message may quote an input, so that of a hidden check is for staff."""
    claim, variables = _claim_behind(error)
    source, expected, got = _compared(claim, variables) if claim else ("", "", "")
    said = _text_of(error)
    if isinstance(error, ShowsOtherwise) and not (
        expected and error.is_value and error.expected == "True"
    ):
        expected, got = error.expected[:_LONGEST], error.shown[:_LONGEST] or _("nothing")
        source = claim.source if claim and error.is_value else ""
    if claim and expected and not claim.source.startswith("assert "):
        said = "" if "\n" not in said and "!=" in said else said  # unittest says just the same
    message = _("Your code did not give what this check expects.")
    if said and not context.is_hidden and "\n" not in said:
        message, said = said, ""
    elif source and expected and not context.is_hidden:
        parts = {"what": _named(source, context), "got": got, "expected": expected}
        if all(len(each) <= _LONGEST_IN_A_SENTENCE and "\n" not in each for each in parts.values()):
            message = _("{what} gave {got}, but this check expects {expected}.", **parts)
    if is_stand_in(variables.get(LEFT)) and claim and claim.left.isidentifier():
        context = context._replace(last_call="")  # the last call may have been on another object
    evidence = _evidence(claim, context, said)
    evidence.expected, evidence.got = expected, got
    return Failure(message, evidence=evidence)


def is_trip(error: BaseException) -> bool:
    """Whether a student's value may be the cause. Our own course's checks must bear any value."""
    if isinstance(error, UnboundLocalError):
        return True
    if isinstance(error, SandboxError | GraderError | ImportError | NameError | SyntaxError):
        return False
    ours = Course().exercises_dir
    files = {frame.f_code.co_filename for frame, _line in walk_tb(error.__traceback__)}
    return not any(ours in Path(file).parents for file in files)


def trip_failure(error: BaseException, context: Context) -> Tripped:
    message = _(
        "The check could not use what your code gave it. Does your answer return a value, and is "
        "that value of the type and shape that the statement asks for?"
    )
    reason = f"{type(error).__name__}: {_text_of(error)}"
    if isinstance(error, TimeoutError):
        reason = _("The check went round in a loop that never ended.")
    return Tripped(message, evidence=_evidence(_claim_behind(error)[0], context, reason))


def _evidence(claim: Claim | None, context: Context, remark: str) -> Evidence:
    """A test cell's lines run in the student's notebook. Those of any other check are only read."""
    snippet = _as_far_as(context.cell, claim) if context.cell else ""
    line = claim.source[:_LONGEST] if claim and claim.source not in snippet else ""
    return Evidence("\n".join(filter(None, [context.last_call, line, remark])), snippet=snippet)


def _text_of(error: BaseException) -> str:
    with suppress(Exception):  # it may hold a number that is too large to write
        return str(error).strip()[:_LONGEST]
    return ""


def _claim_behind(error: BaseException) -> tuple[Claim | None, Mapping[str, Any]]:
    scopes: list[Mapping[str, Any]] = [frame.f_locals for frame, _ in walk_tb(error.__traceback__)]
    scopes += [error.variables] if isinstance(error, ShowsOtherwise) else []
    for variables in reversed(scopes):
        if stated := variables.get(CLAIM):
            return Claim(*stated), variables
    return None, {}


def _compared(claim: Claim, variables: Mapping[str, Any]) -> tuple[str, str, str]:
    """The source of the student's side, and then what was expected and what came back, in words."""
    source, relation, got, other = claim.left, claim.relation, variables[LEFT], variables[RIGHT]
    if got is variables[CLAIM] or (claim.right and other is variables[CLAIM]):
        return "", "", ""  # it failed before both sides had a value
    if not claim.right:
        return source, {"true": "True", "false": "False"}.get(relation, ""), show_whole(got)
    if relation != "type" and _is_fixed(claim.left) and not _is_fixed(claim.right):
        source, relation, got, other = claim.right, _TURNED.get(relation, relation), other, got
    expected, shown = _expected(relation, other), show_whole(got)
    if relation in ("==", "≠") and (shown == show_whole(other)) == (relation == "=="):
        # The texts agree with the check, so it is the student's `==` or a type that does not.
        shown += f"  ({type(got).__name__})"
        if type(got) is type(other) or relation == "≠":
            sign = "==" if relation == "==" else "!="
            return f"{claim.left} {sign} {claim.right}", "True", "False"
    return source, expected, shown


def _named(source: str, context: Context) -> str:
    """An expression of the check, with the call in it as the student would write that call."""
    function = context.last_call.partition("(")[0]
    ways = function, "student.call", f"student[{function!r}]"
    calls = [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ways
    ]
    if len(calls) == 1:
        return source.replace(calls[0], context.last_call)
    return source if context.cell or not context.last_call else _("Your code")


def _is_fixed(source: str) -> bool:
    """Whether this side of a comparison reads as the check's own."""
    with suppress(ValueError, SyntaxError):
        names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
        if names <= _MAKE_CONSTANTS:
            return True
    return bool(_NAMES_THE_EXPECTED.match(source))


def _expected(relation: str, value: Any) -> str:
    text = show_whole(value)
    match relation:
        case "==":
            return text
        case "≠":
            return _("anything but {value}", value=text)
        case "in":
            return _("one of {value}", value=text)
        case "not in":
            return _("none of {value}", value=text)
        case "holds":
            return _("something that contains {value}", value=text)
        case "lacks":
            return _("something that does not contain {value}", value=text)
        case "type":
            kinds = value if isinstance(value, tuple) else (value,)
            names = ", ".join(getattr(each, "__name__", None) or show(each) for each in kinds)
            return _("a value of type {type}", type=names)
    return f"{relation} {text}"


def _as_far_as(cell: str, claim: Claim | None) -> str:
    """The statements that lead up to the assertion, without the assertions that held."""
    body = ast.parse(cell).body
    kept = [each for each in body if not claim or each.lineno <= claim.line]
    if claim and claim.source in cell and not isinstance(kept[-1], ast.FunctionDef | ast.ClassDef):
        is_alone = all(isinstance(each, ast.Assert) for each in kept[:-1])
        first = kept[-1].lineno if is_alone else 1
        cell = "\n".join(cell.split("\n")[first - 1 : kept[-1].end_lineno])
    return cell if len(cell) <= _LONGEST else ""
