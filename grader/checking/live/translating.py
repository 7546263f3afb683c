"""Mends cloudpickle's way of sending a thing, for a sandbox whose Python is not the grader's.

Bytecode and the insides of dataclasses and enums change with each version, so none of them is sent.
"""

from __future__ import annotations
import __future__

import ast
import dataclasses
import inspect
import pickle
from collections.abc import Mapping
from enum import Enum
from types import CodeType, FunctionType
from typing import Any

from grader.checking.live.definitions import node_reduced, pickled_definition
from grader.sandbox.child.rebuilding import code_from, make_dataclass

_OF_A_DATACLASS = ("init", "repr", "eq", "order", "unsafe_hash", "frozen")
_OF_A_FIELD = ("default", "default_factory", "init", "repr", "hash", "compare", "kw_only")


class CannotCross(pickle.PicklingError):
    """It could be lent to a sandbox that runs the grader's own Python, but not to this one."""


class Call:
    """Is unpickled as the result of this call."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> Any:
        return self._call


def translated(value: Any, usual: Any) -> Any:
    """`usual` is what cloudpickle reduces it to."""
    if isinstance(value, ast.AST):
        return node_reduced(value)
    if type(value) is CodeType:
        raise CannotCross(f"The code of {value.co_name} is compiled for another Python.")
    if usual is NotImplemented:
        return usual
    if type(value) is FunctionType:
        make, (code, *arguments), *rest = usual
        return make, (_code(code, value.__globals__), *arguments), *rest
    if isinstance(value, type) and len(usual) > 2:
        make, arguments, (members, slots), *unused, set_members = usual
        if issubclass(value, Enum):
            members = {name: each for name, each in members.items() if not _is_enums(name)}
        if hasattr(value, "_is_protocol"):  # `typing` adds its own members to each such class
            members = {name: each for name, each in members.items() if not _is_typings(each)}
        if "__dataclass_fields__" in members:
            members = {name: each for name, each in members.items() if not _is_written(name, each)}
            has_post_init = hasattr(value, "__post_init__")
            state = *_declaration(value), has_post_init, set_members, (members, slots)
            return make, arguments, state, *unused, make_dataclass
        return make, arguments, (members, slots), *unused, set_members
    return usual


def _code(code: CodeType, variables: Mapping[str, Any]) -> Call:
    if not (tree := pickled_definition(code, variables)):
        raise CannotCross(f"The text of {code.co_name}, from {code.co_filename}, is not known.")
    flags = code.co_flags & __future__.annotations.compiler_flag
    return Call(code_from, tree, flags, code.co_name)


def _is_enums(name: str) -> bool:
    is_reserved = name[0] == name[-1] == "_" and name[:2] != "__" and name != "_missing_"
    return is_reserved or name == "__new__"


def _is_typings(member: object) -> bool:
    function = getattr(member, "__func__", member)
    return type(function) is FunctionType and function.__module__ == "typing"


def _is_written(name: str, member: object) -> bool:
    """Whether `dataclass` made this member."""
    if type(member) is FunctionType:
        function = inspect.unwrap(member)
        return type(function) is FunctionType and function.__code__.co_filename == "<string>"
    return name in ("__dataclass_fields__", "__dataclass_params__")


def _declaration(kind: Any) -> tuple[dict[str, bool], dict[str, Any]]:
    """The options of `dataclass`, and each field's type, whether it is an InitVar, and options."""
    options = {name: getattr(kind.__dataclass_params__, name) for name in _OF_A_DATACLASS}
    fields = {}
    for name, field in kind.__dataclass_fields__.items():
        if (sort := field._field_type.name) != "_FIELD_CLASSVAR":
            given = {each: getattr(field, each) for each in _OF_A_FIELD}
            settings = {key: each for key, each in given.items() if each is not dataclasses.MISSING}
            settings["metadata"] = dict(field.metadata)
            fields[name] = field.type, sort == "_FIELD_INITVAR", settings
    return options, fields
