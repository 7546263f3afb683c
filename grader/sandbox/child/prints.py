"""Makes surplus prints free. Most of a print's time goes into building its text, so once the
output is being dropped, a statement that does nothing but print is not run at all.
"""

from __future__ import annotations

import ast
from types import CodeType

from .wire import Step

# From this line on, shifting a tree is quicker than compiling the blank lines above it.
_FAR_DOWN = 5000
# A builtin that takes the function about to print, and says whether its text would be kept.
IS_HEARD = "__is_heard__"
_PRINTERS = {
    "print",
    "pprint",
    "pprint.pprint",
    "pprint.pp",
    "sys.stdout.write",
    "sys.stderr.write",
}
_PURE_FUNCTIONS = {
    *("str", "repr", "format", "len", "list", "tuple", "set", "dict", "sorted", "reversed"),
    *("min", "max", "sum", "abs", "round", "int", "float", "range", "enumerate", "zip"),
}
_PURE_METHODS = {"format", "join", "items", "keys", "values", "get", "copy", "tolist"}


def compiled(step: Step, mode: str, flags: int) -> CodeType:
    source, place = step.source, step.place
    if "print" not in source and ".write" not in source and step.line < _FAR_DOWN:
        source = "\n" * (step.line - 1) + source
        return compile(source, place, mode, flags, True)  # type: ignore[no-any-return]
    tree = compile(source, place, mode, flags | ast.PyCF_ONLY_AST, True)
    ast.increment_lineno(tree, max(step.line - 1, 0))
    outermost = tree.body if mode == "exec" else ()  # these print only once
    for node in list(ast.walk(tree)):
        if (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Call)
            and node not in outermost
        ):
            node.value = _guarded(node.value)
    return compile(tree, place, mode, flags, True)  # type: ignore[no-any-return]


def _guarded(call: ast.Call) -> ast.expr:
    if _dotted(call.func) not in _PRINTERS:
        return call
    # With a file or a stream, it may not be printing at all.
    if any(each.arg in ("file", "stream", None) for each in call.keywords if not _to_stderr(each)):
        return call
    if not all(_is_pure(node) for part in (*call.args, *call.keywords) for node in ast.walk(part)):
        return call
    if _dotted(call.func).startswith("pp") and len(call.args) > 1:
        return call
    name = ast.Name(IS_HEARD, ast.Load())
    heard = ast.Call(name, [call.func], [])
    both = ast.BoolOp(ast.And(), [heard, call])
    for added in (name, heard, both):
        ast.copy_location(added, call)
    return both


def _to_stderr(keyword: ast.keyword) -> bool:
    return _dotted(keyword.value) == "sys.stderr"


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _is_pure(node: ast.AST) -> bool:
    """`print(frontier.pop())` must still pop."""
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return name in _PURE_FUNCTIONS
        case ast.Call(func=ast.Attribute(attr="get"), args=[] | [ast.Constant(value=bool()), *_]):
            return False  # A dictionary's `get` takes a key. This is a queue's, which pops.
        case ast.Call(func=ast.Attribute(attr=name)):
            return name in _PURE_METHODS
    return not isinstance(node, ast.Call | ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await)
