"""Parses the syntax of Python 3.14 on any version, into a tree that this version can walk.

Whatever reads a student's code goes through `tree_of`, so no name hides in newer syntax. A t-string
becomes an f-string, and a `type` statement a lambda. Only 3.10 loses the stars of `except*` and
`a[*b]`. The few faults that only 3.14's own compiler sees come out when the statement is run.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from itertools import accumulate
from typing import Any

from grader.submission.fstrings import Field, Formatted
from grader.submission.program import OLDEST_PYTHON, OWN_PYTHON, Version
from grader.submission.twin import Twin


def tree_of(source: str) -> ast.Module:
    """As `ast.parse`, with the same lines and columns."""
    try:
        return ast.parse(source)
    except SyntaxError:
        if (twin := _twin(source)).python <= OWN_PYTHON:
            raise
    return _Restorer(twin).tree()


def compiled_tree(source: str, flags: int = 0) -> tuple[ast.Module, Version]:
    """The tree, and the version that it needs if that is past our own. Nothing is run."""
    # Compiling finds what parsing lets by, such as `break` outside a loop.
    try:
        compile(source, "<submission>", "exec", flags, dont_inherit=True)
        return ast.parse(source), OLDEST_PYTHON
    except SyntaxError:
        if (twin := _twin(source)).python <= OWN_PYTHON:
            raise
    compile(_decoded(twin.text), "<submission>", "exec", flags, dont_inherit=True)
    return _Restorer(twin).tree(), twin.python


def syntax_version(source: str) -> Version:
    """The first version that has this syntax, whichever one reads it."""
    return _twin(source).python


def text_of(node: ast.AST) -> str:
    """As `ast.unparse`. An f-string that this version cannot write becomes a list of its values."""
    try:
        return ast.unparse(node)
    except ValueError:
        return ast.unparse(_WithoutFormatting().visit(deepcopy(node)))


def drop_type_parameters(node: ast.AST) -> None:
    """Leaves the node with only what `ast.unparse` writes of it."""
    vars(node).pop("_fields", None)


class _WithoutFormatting(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        values = (each.value for each in node.values if isinstance(each, ast.FormattedValue))
        return ast.List([*map(self.visit, values)], ast.Load())


def _twin(source: str) -> Twin:
    return Twin(source.encode().decode("latin-1"))


def _decoded(text: str) -> str:
    return text.encode("latin-1").decode()


class _Restorer:
    def __init__(self, twin: Twin) -> None:
        self._twin = twin
        self._lines = [0, 0, *accumulate(len(line) + 1 for line in twin.source.split("\n"))]

    def tree(self) -> ast.Module:
        twin = self._twin
        tree = ast.parse(_decoded(twin.text))
        parameters = ast.parse(_decoded(twin.type_parameters), mode="eval").body
        ast.increment_lineno(parameters, -1)
        by_end = {self._end(each): each.slice for each in _chain(parameters)}
        for node in [*ast.walk(tree)]:
            if isinstance(node, ast.stmt | ast.ExceptHandler):
                self._restore_statement(node, by_end)
        # Backwards, so that a string in a field is restored before the one that holds it.
        for node in reversed([*ast.walk(tree)]):
            for name, value in ast.iter_fields(node):
                is_list = isinstance(value, list)
                setattr(node, name, [*map(self._string, value)] if is_list else self._string(value))
        return tree

    def _start(self, node: ast.stmt | ast.expr | ast.ExceptHandler) -> int:
        return self._lines[node.lineno] + node.col_offset

    def _end(self, node: ast.expr) -> int:
        return self._lines[node.end_lineno or 0] + (node.end_col_offset or 0)

    def _restore_statement(
        self, node: ast.stmt | ast.ExceptHandler, parameters: dict[int, ast.expr]
    ) -> None:
        start, twin = self._start(node), self._twin
        if start in twin.generics:
            # A bound or a default is code too, and `ast.walk` goes by the node's own `_fields`.
            found = parameters[twin.generics[start]]
            vars(node).update(_fields=(*node._fields, "type_parameters"), type_parameters=found)
        if isinstance(node, ast.ExceptHandler) and node.type and start in twin.handlers:
            kinds = [node.type]
            if isinstance(node.type, ast.Compare):
                kinds = [node.type.left, *node.type.comparators]
            node.type = ast.copy_location(ast.Tuple(kinds, ast.Load()), node.type)
        if start in twin.aliases:
            if not isinstance(node, ast.Assign) or len(node.targets) != 2:
                raise _invalid(node)
            name: Any = getattr(node.targets[1], "value", node.targets[1])
            name.ctx, nothing = ast.Store(), ast.arguments([], [], None, [], [], None, [])
            lazy = ast.copy_location(ast.Lambda(nothing, node.value), node.value)
            node.targets, node.value = [name], lazy

    def _string(self, node: object) -> object:
        if not isinstance(node, ast.Set) or not (run := self._twin.strings.get(self._start(node))):
            return node
        if len({isinstance(each, Formatted) and "t" in each.prefix for each in run}) > 1:
            raise _invalid(node, "cannot mix t-string literals with string or bytes literals")
        values = (each.slice for each in reversed([*_chain(node.elts[0])]))
        parts: list[ast.expr | str] = []
        for string in run:
            if isinstance(string, Formatted):
                parts += self._parts(string.parts, string, values, node)
            else:
                parts.append(_text(_decoded(self._twin.source[string]), node))
        return _joined(parts, node)

    def _parts(
        self, parts: list[slice | Field], string: Formatted, values: Iterator[ast.expr], at: ast.Set
    ) -> Iterator[ast.expr | str]:
        source = self._twin.source
        for part in parts:
            if isinstance(part, slice):
                text = re.sub(r"(\\N\{[^{}]*\})|([{}])\2", r"\1\2", _decoded(source[part]))
                # The space keeps a last backslash or quote from reaching the closing quote.
                raw, quote = "r" * ("r" in string.prefix), string.quote
                yield _text(f"{raw}{quote}{text} {quote}", at)[:-1]
                continue
            value = next(values)
            spec = part.spec and _joined([*self._parts(part.spec, string, values, at)], at)
            conversion = part.conversion or ("r" if part.echo and not spec else "")
            yield _decoded(source[part.echo]) if part.echo else ""
            field = ast.FormattedValue(value, ord(conversion) if conversion else -1, spec or None)
            yield ast.copy_location(field, value)


def _chain(node: ast.expr) -> Iterator[ast.Subscript]:
    while isinstance(node, ast.Subscript):
        yield node
        node = node.value


def _text(literal: str, at: ast.expr) -> str:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            text = ast.literal_eval(literal)
    except SyntaxError as error:
        raise _invalid(at, error.msg) from error
    if not isinstance(text, str):
        raise _invalid(at, "cannot mix bytes and nonbytes literals")
    return text


def _joined(parts: list[ast.expr | str], at: ast.expr) -> ast.JoinedStr:
    values: list[ast.expr] = []
    text = ""
    for part in (*parts, None):
        if isinstance(part, str):
            text += part
            continue
        values += [ast.copy_location(ast.Constant(text), at)] if text else []
        values += [part] if part else []
        text = ""
    return ast.copy_location(ast.JoinedStr(values), at)


def _invalid(
    at: ast.stmt | ast.expr | ast.ExceptHandler, reason: str = "invalid syntax"
) -> SyntaxError:
    return SyntaxError(reason, ("<submission>", at.lineno, 1, ""))
