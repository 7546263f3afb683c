"""Recognises statements that do nothing, and conditions whose outcome is known."""

from __future__ import annotations

import ast
from collections.abc import Callable

from grader.similarity.code.terms import Node, Term

_OUTPUT = "print display pprint debug info warn warning error exception critical log sleep flush"
_PURE = "abs all any bool dict float hash id int isinstance len list max min range repr set sorted"
_IDLE = frozenset({*_OUTPUT.split(), *_PURE.split(), "str", "sum", "tuple", "type"})
_TRUTH = {"True": True, "1": True, "False": False, "0": False, "None": False}
_NEVER_GIVEN = ("Ellipsis", "NotImplemented")


def is_idle(statement: ast.expr) -> bool:
    """Whether an expression that stands alone only prints, or has a value that nothing takes."""
    match statement:
        case ast.Call(ast.Attribute(ast.Attribute(attr="stdout" | "stderr"))):
            return True
        case ast.Call(ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _IDLE
    return isinstance(statement, ast.Constant | ast.BinOp | ast.Compare | ast.Subscript | ast.List)


def only_result(function: ast.FunctionDef) -> ast.expr | None:
    """The expression that a function returns, if it does nothing else."""
    match [each for each in function.body if not _is_filler(each)]:
        case []:
            return ast.Constant(None)
        # A logger of the author's own, which adds to a global list.
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append")))]:
            is_given = any(each.arg == name for each in function.args.args)
            return None if is_given else ast.Constant(None)
        case [ast.Return(value)]:
            return value
        case [ast.Assign([ast.Name(name)], value), ast.Return(ast.Name(read))] if name == read:
            return value
    return None


def _is_filler(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return is_idle(statement.value)
    if isinstance(statement, ast.If):
        return all(map(_is_filler, statement.body)) and not statement.orelse
    return isinstance(statement, ast.Assert | ast.Pass)


def runs_once(loop: ast.While) -> bool:
    """As `while True:` does if it ends in `break`."""
    if not (isinstance(loop.test, ast.Constant) and isinstance(loop.body[-1], ast.Break)):
        return False
    direct = (each for each in loop.body if not isinstance(each, ast.For | ast.While))
    return not any(isinstance(part, ast.Continue) for each in direct for part in ast.walk(each))


def outcome(test: Term, number: Callable[[Term], int | None]) -> bool | None:
    """Of a condition that no input decides. `number` gives a term's value, where it is known."""
    match test:
        case str():
            return _TRUTH.get(test)
        case Node("not", (inner,)):
            known = outcome(inner, number)
            return None if known is None else not known
        case Node("And" | "Or" as label, parts):
            decisive, outcomes = label == "Or", {outcome(each, number) for each in parts}
            return decisive if decisive in outcomes else None if None in outcomes else not decisive
        case Node("<", (Node("len" | "abs"), "0")):
            return False
        case Node("==", (left, right)) if left in _NEVER_GIVEN or right in _NEVER_GIVEN:
            return False
        case Node("<" | "==" as label, (left, right)):
            one, other = number(left), number(right)
            if one is not None and other is not None:
                return one < other if label == "<" else one == other
    return None
