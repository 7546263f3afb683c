"""Finds the text of one function of a check, so that another Python can compile it.

Nothing but that function may leave its file or cell. So a definition counts only if it compiles to
the very code that is lent, and what Python has evaluated already, such as a default, is cut off.
"""

from __future__ import annotations

import ast
import io
import linecache
import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copyreg import __newobj__  # type: ignore[attr-defined]
from functools import partial
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

from grader.checking.claims import TREES

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

_FAR_BELOW = 10**6
_found: WeakKeyDictionary[CodeType, bytes] = WeakKeyDictionary()


def pickled_definition(code: CodeType, variables: Mapping[str, Any]) -> bytes | None:
    """What `rebuilding.code_from` takes, if the text is known. `variables` are its globals."""
    if code not in _found:
        for parse in _parsers(code, variables):
            with suppress(SyntaxError, ValueError):
                if node := _definition(code, tree := parse()):
                    alone = _alone(node, code.co_freevars, _class_around(node, tree))
                    TreePickler(data := io.BytesIO(), protocol=4).dump(alone)
                    _found[code] = data.getvalue()
                    break
    return _found.get(code)


def node_reduced(node: ast.AST) -> tuple[Any, ...]:
    """A node's constructor differs between Pythons, and some refuse the columns of others."""
    state = {name: each for name, each in vars(node).items() if name in node._fields}
    if line := vars(node).get("lineno"):
        last = max(line, vars(node).get("end_lineno") or 0)
        state |= {"lineno": line, "end_lineno": last, "col_offset": 0, "end_col_offset": 0}
    return __newobj__, (type(node),), state


class TreePickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return node_reduced(value) if isinstance(value, ast.AST) else NotImplemented


def _parsers(code: CodeType, variables: Mapping[str, Any]) -> Iterator[Callable[[], ast.Module]]:
    yield from reversed(variables.get(TREES, ()))
    if "_tuple_new" in variables:  # `namedtuple` keeps no text of the `__new__` that it writes
        fields = ", ".join(code.co_varnames[1:]) + "," * (code.co_argcount == 2)
        yield partial(ast.parse, f"lambda _cls, {fields}: _tuple_new(_cls, ({fields}))")
    for file in filter(None, (code.co_filename, variables.get("__file__"))):
        linecache.checkcache(file)
        yield partial(ast.parse, "".join(linecache.getlines(file)))


def _definition(code: CodeType, tree: ast.Module) -> Definition | None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda):
            is_near = (code.co_name, code.co_firstlineno) == ("<lambda>", node.lineno)
            if is_near and _code_of_lambda(node, tree) == code:
                return node
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            first = min(each.lineno for each in (node, *node.decorator_list))
            if (code.co_name, code.co_firstlineno) == (node.name, first):
                return node if code in _compiled(tree) else None
    return None


def _code_of_lambda(node: ast.Lambda, tree: ast.Module) -> CodeType | None:
    """A line may hold several, so this one is moved to lines of its own while the tree compiles."""
    _move(node, _FAR_BELOW)
    try:
        moved = next((each for each in _compiled(tree) if each.co_firstlineno > _FAR_BELOW), None)
    finally:
        _move(node, -_FAR_BELOW)
    return moved and _moved_back(moved)


def _move(node: ast.Lambda, lines: int) -> None:
    arguments, node.args = node.args, _parameters(node.args)
    ast.increment_lineno(node, lines)
    node.args = arguments


def _moved_back(code: CodeType) -> CodeType:
    inner = tuple(_moved_back(each) if type(each) is CodeType else each for each in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno - _FAR_BELOW, co_consts=inner)


def _compiled(tree: ast.Module) -> list[CodeType]:
    """All its code, the outermost first."""
    found = [compile(tree, "", "exec", dont_inherit=True)]
    for code in found:
        found += [each for each in code.co_consts if type(each) is CodeType]
    return found


def _class_around(node: ast.AST, tree: ast.Module) -> str:
    classes = [each for each in ast.walk(tree) if isinstance(each, ast.ClassDef)]
    around = (each for each in classes[::-1] if any(node in ast.walk(s) for s in each.body))
    return next((each.name for each in around), "")


def _alone(node: Definition, free: tuple[str, ...], owner: str) -> tuple[ast.Module, int]:
    """The definition in a function that binds its free names, and how deep it then lies.

    A method stays in a class of the same name, which is part of its private names.
    """
    module: Any = ast.parse("class Owner:\n def outer(): pass")
    kind, outer = module.body[0], module.body[0].body[0]
    outer.args.args = [ast.arg(name) for name in free]
    node.args = _parameters(node.args)
    if isinstance(node, ast.Lambda):
        outer.body = [ast.Return(node)]
    else:
        vars(node).update(decorator_list=[], returns=None, type_params=[])
        # The cells are filled by their order, so each must stay, whether or not it is used there.
        start = ast.get_docstring(node, clean=False) is not None
        node.body[start:start] = [ast.Nonlocal([*free])] if free else []
        outer.body = [node] if node.name in free else [ast.Global([node.name]), node]
    kind.name, module.body = owner, [kind if owner else outer]
    return module, 3 if owner else 2


def _parameters(given: ast.arguments) -> ast.arguments:
    """Without defaults or annotations."""

    def bare(each: ast.arg) -> ast.arg:
        return ast.copy_location(ast.arg(each.arg, None, None), each)

    return ast.arguments(
        posonlyargs=[*map(bare, given.posonlyargs)],
        args=[*map(bare, given.args)],
        vararg=given.vararg and bare(given.vararg),
        kwonlyargs=[*map(bare, given.kwonlyargs)],
        kw_defaults=[None] * len(given.kwonlyargs),
        kwarg=given.kwarg and bare(given.kwarg),
        defaults=[],
    )
