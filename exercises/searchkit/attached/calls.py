"""The call that an author writes, such as "best_first(grid, start, goal, W, h)"."""

import ast
import builtins
from collections.abc import Collection, Mapping
from functools import cache


def parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise ValueError(f"attach: {source!r} is not Python: {error.msg}.") from None


def function_of(call: str) -> str:
    """The name of the student's function."""
    match parsed(call).body:
        case [ast.Expr(value)]:
            for node in ast.walk(value):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    return node.func.id
    raise ValueError(f"attach: {call!r} is neither the name of a function nor a call of one.")


@cache
def name_of_weight(call: str) -> str:
    """The keyword that the weight is passed by, or else the name that the call gives it."""
    for node in ast.walk(parsed(call)):
        match node:
            case ast.keyword(str(keyword), ast.Name("W" | "w")):
                return keyword
    return "W" if "W" in names_used(call) else "w"


@cache
def names_used(source: str) -> frozenset[str]:
    nodes = ast.walk(parsed(source))
    return frozenset(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))


def require_known_names(source: str, known: Collection[str]) -> None:
    """A name that nothing defines would fail every student."""
    bound = {*known, *vars(builtins)}
    for node in ast.walk(parsed(source)):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                bound.add(name)
            case ast.ClassDef(name) | ast.ExceptHandler(name=str(name)):
                bound.add(name)
            case ast.alias(name, asname):
                bound.add(asname or name.partition(".")[0])
    if unknown := sorted(names_used(source) - bound):
        raise ValueError(f"attach: {unknown[0]} is not known here. Use {', '.join(known)}.")


def filled(source: str, values: Mapping[str, str]) -> str:
    """The source, with an expression in place of each of these names."""
    return _filled(source, tuple(values.items()))


@cache
def _filled(source: str, values: tuple[tuple[str, str], ...]) -> str:
    return ast.unparse(_Filler(dict(values)).visit(parsed(source)))


class _Filler(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_read = isinstance(node.ctx, ast.Load)
        return ast.Name(self._values.get(node.id, node.id)) if is_read else node

    def visit_Lambda(self, node: ast.Lambda | ast.FunctionDef) -> ast.AST:
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        return _Filler({k: v for k, v in self._values.items() if k not in own}).generic_visit(node)

    visit_FunctionDef = visit_Lambda
