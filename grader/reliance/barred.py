"""Tells whether a node uses one of the names that an exercise bars."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from grader.reliance.code import spelling
from grader.reliance.meanings import ANY_VALUE, Meanings
from grader.submission.effects import BUILT_IN

_USUAL_ALIASES = {"np": "numpy", "pd": "pandas", "nx": "networkx", "plt": "matplotlib.pyplot"}
_CALL_THEIR_FIRST = ("map", "filter", "partial", "reduce", "apply", "apply_along_axis")
_TEST_A_TYPE = ("isinstance", "issubclass")
# `random` bars that module, and not the method of a generator that the check passes in.
_ONLY_MODULES = ("random", "copy", "queue", "time")


class BarredNames:
    """The entries of a spec's `forbidden`."""

    def __init__(self, entries: Sequence[str]) -> None:
        self._paths = {entry: _path_of(entry) for entry in entries}
        self.modules = {
            ".".join(path[:size])
            for path in self._paths.values()
            for size in range(1, len(path) + 1)
        }

    def used_by(self, node: ast.AST, meanings: Meanings) -> str | None:
        """The entry that this name, attribute or call stands for, if any."""
        if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
            return None
        if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return None
        if _is_type_test(node, meanings):
            return None
        is_called = _is_called(node, meanings)
        for path in sorted(each for each in meanings.of(node) if isinstance(each, str)):
            parts = path.removeprefix("_").split(".")
            for entry, barred in self._paths.items():
                if _matches(barred, parts, is_called):
                    return entry
        return None


def _path_of(entry: str) -> list[str]:
    first, *rest = entry.split(".")
    if rest and first in BUILT_IN:
        return ["builtins", first, *rest]
    return [*_USUAL_ALIASES.get(first, first).split("."), *rest]


def _matches(barred: list[str], used: list[str], is_called: bool) -> bool:
    if used[0] == barred[0]:
        # A library offers one function under several paths.
        remaining = iter(used)
        return all(part in remaining for part in barred)
    if used[0] == "builtins" and barred == used[1:2]:
        return True
    # What is not called is data, as `sys.float_info.max` is.
    if not is_called:
        return False
    if len(barred) == 1:
        return barred[0] in used and not (used[0] == ANY_VALUE and barred[0] in _ONLY_MODULES)
    is_of_a_class = barred[-2][0].isupper() or barred[-2] in (*BUILT_IN, "deque", "ndarray")
    return used[-len(barred) :] == barred or (is_of_a_class and used == [ANY_VALUE, barred[-1]])


def _is_called(node: ast.AST, meanings: Meanings) -> bool:
    match meanings.code.sites[node].parent:
        case ast.Call(func=function, args=given):
            return function is node or (
                node in given[:1] and spelling(function) in _CALL_THEIR_FIRST
            )
        case ast.keyword(arg="key"):
            return True
    return False


def _is_type_test(node: ast.AST, meanings: Meanings) -> bool:
    for parent in meanings.code.ancestors(node):
        match parent:
            case ast.Call(func=ast.Name(id=name), args=[_value, kinds]) if name in _TEST_A_TYPE:
                return kinds is node
            case ast.Compare(left=ast.Call(func=ast.Name(id="type"))):
                return parent.left is not node
            case ast.Tuple() | ast.Attribute() | ast.BinOp(op=ast.BitOr()):
                node = parent
            case _:
                break
    return False
