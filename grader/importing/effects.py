"""Reduces a statement of an earlier test to what it does, without what it asserts."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterable

from grader.importing.code import DEFINITIONS, called_name, holds_assertion, is_assertion
from grader.submission.effects import BUILT_IN
from grader.submission.parsing import Piece


def without_assertions(piece: Piece) -> str:
    """`stack.pop()` for `assert stack.pop() == 3`, and for the doctest `stack.pop() == 3`."""
    is_comparison = isinstance(piece.node, ast.Expr) and isinstance(piece.node.value, ast.Compare)
    if isinstance(piece.node, DEFINITIONS) or not (is_comparison or holds_assertion(piece.node)):
        return piece.source
    return ast.unparse(_Reducer().generic_visit(ast.Module([copy.deepcopy(piece.node)], [])))


def may_change(node: ast.AST, name: str, as_argument: bool) -> bool:
    """Whether this calls a method of `name`, or advances it, or else passes it `as_argument`."""
    for call in (part for part in ast.walk(node) if isinstance(part, ast.Call)):
        function = called_name(call)
        if isinstance(call.func, ast.Attribute) and _mentions([call.func], name):
            return True
        is_own = function not in BUILT_IN and not is_assertion(call)
        if (function == "next" or (as_argument and is_own)) and _mentions([call], name):
            return True
    return False


def _mentions(nodes: Iterable[ast.AST], name: str) -> bool:
    parts = (part for node in nodes for part in ast.walk(node))
    return any(isinstance(part, ast.Name) and part.id == name for part in parts)


class _Reducer(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> object:
        match node:
            case ast.Assert(test=value) | ast.Expr(value=ast.Compare() as value):
                return _calls_in([value])
            case ast.Expr(value=ast.Call(args=arguments) as call) if is_assertion(call):
                return _calls_in(arguments)
            case ast.Raise() if is_assertion(node):
                return ast.Pass()
        return node if isinstance(node, DEFINITIONS) else self.generic_visit(node)


def _calls_in(values: Iterable[ast.expr]) -> list[ast.stmt]:
    parts = [
        part
        for value in values
        for part in (
            [value.left, *value.comparators] if isinstance(value, ast.Compare) else [value]
        )
        if any(isinstance(each, ast.Call | ast.NamedExpr) for each in ast.walk(part))
    ]
    return [ast.Expr(part) for part in parts] or [ast.Pass()]
