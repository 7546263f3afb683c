"""Tells a given class that the student has only added to from one that they have rewritten."""

from __future__ import annotations

import dis
import re
from types import CodeType, FunctionType

# The compiler writes these or not, depending on the code around a class.
_INCIDENTAL = {"PUSH_NULL", "NOP", "EXTENDED_ARG", "NOT_TAKEN"}
# Newer ones pick among these forms of a step, and join two steps that are on one line.
_FORM = re.compile("_BORROW|_CHECK")
_JOINED = re.compile("((?:LOAD|STORE)_FAST)_((?:LOAD|STORE)_FAST)")


def keeps_methods(theirs: object, given: type) -> bool:
    """Whether each given method is as it was. `__init__` may have gained statements."""
    if not isinstance(theirs, type) or theirs.__name__ != given.__name__:
        return False
    for name, method in vars(given).items():
        if wanted := _steps_of(method):
            found = _steps_of(vars(theirs).get(name))
            rest = iter(found)
            if found != wanted and not (name == "__init__" and all(s in rest for s in wanted)):
                return False
    return True


def _steps_of(member: object) -> list[object]:
    function = getattr(member, "fget", getattr(member, "__func__", member))
    return _steps(function.__code__) if type(function) is FunctionType else []


def _steps(code: CodeType) -> list[object]:
    steps: list[object] = []
    for each in dis.get_instructions(code):
        name = _FORM.sub("", each.opname).replace("METHOD", "ATTR")
        if joined := _JOINED.fullmatch(name):
            steps += zip(joined.groups(), each.argval)
        elif name not in _INCIDENTAL:
            value = None if each.opcode in dis.hasjrel else each.argval
            inner = _steps(value) if isinstance(value, CodeType) else value
            steps.append((name, inner))
    return steps
