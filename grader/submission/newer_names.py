"""The better-known names that the standard library gained after Python 3.10."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping

from grader.submission.effects import ANY_NAME, Scope
from grader.submission.program import OLDEST_PYTHON, Version

# By module, where "" stands for whole modules, and "builtins" needs no import.
_ADDED: dict[Version, dict[str, str]] = {
    (3, 11): {
        "": "tomllib",
        "builtins": "ExceptionGroup BaseExceptionGroup",
        "typing": "Self Never LiteralString Required NotRequired TypeVarTuple Unpack assert_never",
        "enum": "StrEnum",
        "math": "cbrt exp2",
        "operator": "call",
        "datetime": "UTC",
        "contextlib": "chdir",
    },
    (3, 12): {
        "itertools": "batched",
        "math": "sumprod",
        "random": "binomialvariate",
        "typing": "override TypeAliasType",
    },
    (3, 13): {"copy": "replace", "math": "fma", "typing": "ReadOnly TypeIs NoDefault"},
    (3, 14): {
        "": "annotationlib string.templatelib",
        "heapq": "heapify_max heappush_max heappop_max heapreplace_max heappushpop_max",
        "functools": "Placeholder",
        "operator": "is_none is_not_none",
        "string": "templatelib",
    },
}
_BY_NAME = {
    (module, name): version
    for version, modules in _ADDED.items()
    for module, names in modules.items()
    for name in names.split()
}
_NAMES = frozenset(name for _module, name in _BY_NAME)
MODULES = {module: module for module, _name in _BY_NAME}


def version_of_names(node: ast.AST, imported: Mapping[str, str]) -> Version:
    """The first version that has every name which this code takes from the standard library.

    `imported` gives the module that a name stands for. After `from heapq import *`, it has the key
    "heapq*".
    """
    found = (_BY_NAME.get(each) for part in ast.walk(node) for each in _uses(part, imported))
    return max(filter(None, found), default=OLDEST_PYTHON)


def may_use_newer_names(scope: Scope) -> bool:
    """A test that costs next to nothing, and that nearly all code fails."""
    modules = (getattr(node, "module", "") for node in scope.imports)
    used = scope.attributes, scope.now.reads, scope.later.reads, modules
    return not all(map(_NAMES.isdisjoint, used))


def modules_imported(scopes: Iterable[Scope]) -> dict[str, str]:
    found = {}
    for node in (node for scope in scopes for node in scope.imports):
        for alias in node.names:
            if isinstance(node, ast.Import):
                found[alias.asname or alias.name] = alias.name
            elif alias.name == ANY_NAME and node.module:
                found[node.module + ANY_NAME] = node.module
    return found


def _uses(node: ast.AST, imported: Mapping[str, str]) -> list[tuple[str, str]]:
    match node:
        case ast.Import(names=names):
            return [("", each.name) for each in names]
        case ast.ImportFrom(module=str(module), names=names, level=0):
            return [("", module), *((module, each.name) for each in names)]
        case ast.Attribute(value=ast.Name(id=name), attr=member) if name in imported:
            return [(imported[name], member)]
        case ast.Name(id=name) if name in _NAMES:
            starred = (module for key, module in imported.items() if key.endswith(ANY_NAME))
            return [(module, name) for module in ("builtins", *starred)]
    return []
