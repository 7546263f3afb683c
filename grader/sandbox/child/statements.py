"""How top-level statements are run: in what order, and what one that fails has left behind."""

from __future__ import annotations
import __future__

import ast
import dis
import re
from collections.abc import Callable, Sequence
from inspect import CO_COROUTINE
from typing import Any

from . import prints
from .wire import Step

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_ANNOTATED_NAME = re.compile(r"(?!try\b)\w+ *:")
_DEFINITION = re.compile(r"(?:def|class|async)\b|@")
_EXIT = re.compile(r"(?:\w+\.)?(?:exit|quit)\(|raise +SystemExit\b")
_WITHOUT_EFFECT = (
    *("LOAD_", "BUILD_", "IMPORT_", "FORMAT_", "MAKE_FUNCTION", "SET_FUNCTION", "RAISE_VARARGS"),
    *("RESUME", "NOP", "PUSH_NULL", "KW_NAMES", "EXTENDED_ARG", "SETUP_ANNOTATIONS"),
)


def in_turn(
    steps: Sequence[Step], namespace: dict[str, Any], attempt: Callable[[Step], str | None]
) -> None:
    """From the top, except that a statement waits for a name that is only defined further down.

    `attempt` runs one, and gives the name that it lacked, if that is how it failed.
    """
    waiting: dict[str, list[Step]] = {}
    bound_by: dict[str, int] = {}

    def take(step: Step) -> None:
        if absent := [name for name in step.awaits if name not in namespace]:
            waiting.setdefault(min(absent), []).append(step)
            return
        overtaken = [name for name in step.binds if bound_by.get(name, -1) > step.number]
        later = {n: namespace[n] for n in overtaken if n in namespace and n not in step.awaits}
        lacking = attempt(step)
        namespace.update(later)  # the last definition still wins
        if lacking is None:
            bound_by.update((name, step.number) for name in step.binds if name not in later)
        elif lacking and lacking not in step.awaits:
            waiting.setdefault(lacking, []).append(step._replace(awaits=step.awaits | {lacking}))

    for step, following in zip(steps, [*steps[1:], None]):
        take(step)
        if following and following.place == step.place:
            continue
        while defined := waiting.keys() & namespace.keys():
            for ready in sorted(each for name in defined for each in waiting.pop(name)):
                take(ready)


def evaluate(step: Step, namespace: dict[str, Any]) -> Any:
    """The statement's value, if it is one that a kernel would show."""
    is_lazy = namespace.get("annotations") is __future__.annotations
    is_lazy |= bool(_ANNOTATED_NAME.match(step.source))
    try:
        return _evaluate(step, namespace, is_lazy)
    except (NameError, AttributeError, TypeError):
        if is_lazy or not _DEFINITION.match(step.source) or not _has_annotations(step.source):
            raise
    # An annotation changes no result, and since 3.14 Python itself does not evaluate it.
    return _evaluate(step, namespace, True)


def leaves_traces(step: Step, error: BaseException) -> bool:
    """Whether the statement may have done a part of its work before it raised."""
    if isinstance(error, SystemExit) and _EXIT.match(step.source):
        return False
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_filename != step.place:
        entry = entry.tb_next
    if not entry or (entry.tb_next and not isinstance(error, ImportError)):
        return True
    return not all(
        each.opname.startswith(_WITHOUT_EFFECT) and not each.is_jump_target
        for each in dis.get_instructions(entry.tb_frame.f_code)
        if each.offset <= entry.tb_lasti
    )


def _evaluate(step: Step, namespace: dict[str, Any], is_lazy: bool) -> Any:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | (_LAZY_ANNOTATIONS if is_lazy else 0)
    code = prints.compiled(step, "eval" if step.output else "exec", flags)
    value = eval(code, namespace)
    if code.co_flags & CO_COROUTINE:
        import asyncio

        return asyncio.run(value)
    return value


def _has_annotations(source: str) -> bool:
    nodes = ast.walk(ast.parse(source))
    return any(
        getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes
    )
