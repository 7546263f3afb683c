"""Recognises a `while` loop that only counts."""

from __future__ import annotations

import ast
from typing import NamedTuple


class CountedLoop(NamedTuple):
    counter: ast.Name
    stop: ast.expr
    body: list[ast.stmt]


def as_counted_loop(loop: ast.While) -> CountedLoop | None:
    match loop.test:
        case ast.Compare(ast.Name() as counter, [ast.Lt() | ast.NotEq()], [stop]) | ast.Compare(
            stop, [ast.Gt()], [ast.Name() as counter]
        ):
            body = [each for each in loop.body if _incremented(each) != counter.id]
            if len(body) == len(loop.body) - 1:
                return CountedLoop(counter, stop, body)
    return None


def _incremented(statement: ast.stmt) -> str | None:
    match statement:
        case ast.AugAssign(ast.Name(name), ast.Add(), ast.Constant(1)):
            return name
        case ast.Assign(
            [ast.Name(name)],
            ast.BinOp(ast.Name(read), ast.Add(), ast.Constant(1))
            | ast.BinOp(ast.Constant(1), ast.Add(), ast.Name(read)),
        ) if name == read:
            return name
    return None
