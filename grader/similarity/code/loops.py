"""Recognises a `while` loop that only counts, or only takes each item of a list in turn."""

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


def as_for_loop(loop: ast.While) -> ast.For | None:
    match loop.test, loop.body:
        case ast.Name(name), [
            ast.Assign(
                [target], ast.Call(ast.Attribute(ast.Name(taken), "pop"), [ast.Constant(0)])
            ),
            *rest,
        ] if name == taken:
            parts = (each for statement in rest for each in ast.walk(statement))
            if not any(isinstance(each, ast.Name) and each.id == name for each in parts):
                plain = ast.For(target, loop.test, rest, loop.orelse, None)
                return ast.copy_location(plain, loop)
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
