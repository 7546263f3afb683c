"""Rewrites a check's assertions so that, when one fails, its frame holds what was compared.

The rewritten code calls nothing of ours, so a function that a check passes to the student's code
still runs there. Its variables start with `@`, which no source can write.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

CLAIM, LEFT, RIGHT = "@claim", "@left", "@right"
# Among the globals of rewritten code: functions that each give one of its trees again.
TREES = "@trees"
_MOST_TURNS = 2_000_000
_SIGNS: dict[type, str] = {
    **{ast.Eq: "==", ast.Is: "==", ast.NotEq: "≠", ast.IsNot: "≠", ast.In: "in"},
    **{ast.NotIn: "not in", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"},
}
_FUNCTIONS = {
    "≈": re.compile(r"(assert_?)?((is|all)_?close|(array_)?(almost|approx)_?equals?)", re.I),
    "≠": re.compile(r"assert_?not_?equals?", re.I),
    "==": re.compile(r"(assert_?(?!not|less|greater)[a-z]*_?|array_)?equals?|eq_", re.I),
    "type": re.compile(r"(assert_?)?is_?instance", re.I),
}


class Claim(NamedTuple):
    """An assertion as written, where it ends, and how its two sides, if any, should be related."""

    source: str
    line: int
    relation: str = ""
    left: str = ""
    right: str = ""


class ShowsOtherwise(AssertionError):
    """A cell's output is not the one that it should show. `variables` are the cell's.

    What was `shown` is the cell's last value if `is_value`, and otherwise includes its prints.
    """

    def __init__(
        self, variables: Mapping[str, Any], expected: str, shown: str, is_value: bool
    ) -> None:
        super().__init__()
        self.variables, self.expected, self.shown = variables, expected, shown
        self.is_value = is_value


def noting(tree: ast.Module, source: str, last_value: str = "") -> ast.Module:
    """With `last_value`, that variable gets the value of a final expression, which is a claim."""
    rewriter = _Rewriter(source)
    last = tree.body[-1] if tree.body and last_value else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    rewriter.visit(tree)
    if isinstance(last, ast.Expr):
        before, value = rewriter.claim(last, last.value)
        tree.body += [before, ast.copy_location(_assign(last_value, value), last)]
    return ast.fix_missing_locations(tree)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, source: str) -> None:
        self._source = source

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        test, statements = node.test, []
        is_several = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
        for part in test.values if isinstance(test, ast.BoolOp) and is_several else [test]:
            before, noted = self.claim(node, part)
            statements += [before, ast.copy_location(ast.Assert(noted, node.msg), node)]
        return [*statements, _settled(node)]

    def visit_Expr(self, node: ast.Expr) -> Any:
        if not _name_called(node.value).startswith(("assert", "eq_")):
            return node
        before, node.value = self.claim(node, node.value)
        return [before, node, _settled(node)]

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """A library's class in the sandbox is equal to the one here, but is another object."""
        if _name_called(node.left) == "type":
            swaps: dict[type, ast.cmpop] = {ast.Is: ast.Eq(), ast.IsNot: ast.NotEq()}
            node.ops[0] = swaps.get(type(node.ops[0]), node.ops[0])
        return self.generic_visit(node)

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        """A check that follows a student's parents in a circle would never end."""
        self.generic_visit(node)
        guard: Any = ast.parse(f"turns += 1\nif turns > {_MOST_TURNS}: raise TimeoutError('while')")
        turns = f"@turns{node.lineno}"
        for part in ast.walk(guard):
            if isinstance(part, ast.Name) and part.id == "turns":
                part.id = turns
            ast.copy_location(part, node)
        node.body[:0] = guard.body
        return [ast.copy_location(_assign(turns, ast.Constant(0)), node), node]

    def claim(self, statement: ast.stmt, test: ast.expr) -> tuple[ast.stmt, ast.expr]:
        """The statement that states the claim, and the test, which now keeps its sides."""
        relation, sides = _sides(self.visit(test))
        texts = [ast.unparse(side) for side in sides]
        source = ast.get_source_segment(self._source, statement) or ""
        claim = Claim(source, statement.end_lineno or 0, relation, *texts)
        kept = {id(side): name for side, name in zip(sides, (LEFT, RIGHT))}

        class Keeper(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                if id(node) in kept and isinstance(node, ast.expr):
                    return ast.NamedExpr(ast.Name(kept[id(node)], ast.Store()), node)
                return self.generic_visit(node)

        # Until a side has its value, it is the claim itself.
        names: list[ast.expr] = [ast.Name(name, ast.Store()) for name in (CLAIM, LEFT, RIGHT)]
        stated = ast.Assign(names, ast.Constant(tuple(claim)), lineno=0)  # type: ignore[arg-type]
        return ast.copy_location(stated, statement), Keeper().visit(test)


def _sides(test: ast.expr) -> tuple[str, Sequence[ast.expr]]:
    """Finds the two values that a test compares, or else the one that should be true or false."""
    name = _name_called(test)
    match test:
        case ast.Compare(
            ast.Call(args=[ast.BinOp(left, ast.Sub(), right)]) as size, [ast.Lt() | ast.LtE()]
        ) if _name_called(size) in ("abs", "fabs", "norm"):
            return "≈", [left, right]
        case ast.Compare(left, [sign], [right]):
            return _SIGNS[type(sign)], [left, right]
        case ast.Compare(_, [_, _], [middle, _]):
            return "", [middle]
        case ast.UnaryOp(ast.Not(), operand):
            return "false", [operand]
        case (
            ast.Call(ast.Attribute(ast.Compare() as each), [])
            | ast.Call(args=[ast.Compare() as each])
        ) if name in ("all", "assert_true", "assertTrue"):
            return _sides(each)
        case (
            ast.Call(ast.Attribute(ast.Call() as each), []) | ast.Call(args=[ast.Call() as each])
        ) if name == "all":
            return _sides(each)
        case ast.Call(ast.Attribute(left), [right]) if name == "equals":
            return "==", [left, right]
        case ast.Call(args=[left, right, *_]) if ast.Starred not in (type(left), type(right)):
            for relation, pattern in _FUNCTIONS.items():
                if pattern.fullmatch(name):
                    return relation, [left, right]
    return ("", []) if name.startswith("assert") else ("true", [test])


def _name_called(node: ast.expr) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=0)


def _settled(statement: ast.stmt) -> ast.stmt:
    return ast.copy_location(_assign(CLAIM, ast.Constant(None)), statement)
