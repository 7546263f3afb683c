"""Runs edited versions of the loaded program, many in one process, to see which one is right.

The grader writes the edited source. It calls `__step__()` in each loop and function, so an endless
edit is ended by a count and not by a clock. One source may hold many edits, of which `__choice__`
picks one, since compiling costs more than running a small case.
"""

from __future__ import annotations
import __future__

import builtins
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from types import CodeType, FunctionType
from typing import Any, NoReturn

from . import plain
from .wire import unpack_arguments

STEP, CHOICE, RAN = "__step__", "__choice__", "__ran__"
UNFINISHED, UNCOMPILED = "unfinished", "uncompiled"
_LASTING = re.compile(r"(@.*\n)*class |import |from ")
_VISITS_STUDIED = 3
_MOST_ITEMS = 200_000
_MOST_COMPILED = 500
_SCREENING_SECONDS = 0.1
_LEAST_MB, _STEPS_A_MB = 16, 500

# The place and the source of each top-level statement, in the order in which they run.
Sources = list[tuple[str, str]]
# The names of the answers, the driver if there is one, and the packed arguments.
Call = tuple[tuple[str, ...], str | None, tuple[bool, bytes]]


class _Stopped(BaseException):
    """Ends one edit's run, and not the process."""


class Revisions:
    """Its public methods are the engine's own drivers. It is also the probe of what they run.

    A signature stands for the outcome of some calls: a hash of their results, or else the name of
    the exception, or UNFINISHED.
    """

    def __init__(
        self,
        drivers: dict[str, Callable[..., Any]],
        reseed: Callable[[], None],
        allow_memory: Callable[[int], None],
    ) -> None:
        self.namespaces: dict[str, dict[str, Any]] = {}
        self.record: list[Any] = []
        self._drivers, self._reseed, self._allow_memory = drivers, reseed, allow_memory
        self._compiled: dict[str, CodeType] = {}
        self._installed: Sources = []
        self._bytes = 0
        for each in (self.screen, self.survey, self.attempt):
            drivers[f"revisions:{each.__name__}"] = each

    def stop(self, text: str) -> NoReturn:
        raise _Stopped(text)

    def screen(
        self,
        probe: Any,
        groups: list[tuple[Sources, list[int]]],
        calls: list[Call],
        most_steps: int,
    ) -> None:
        """Records each choice's signature, steps and bytes. That outlives an edit that exits.

        It returns early when it has run for a while, and the grader sends the rest again.
        """
        deadline = monotonic() + _SCREENING_SECONDS
        steps = _Steps(most_steps, self.stop)
        # An edit that doubles a list for ever must not take long to run out of memory.
        self._allow_memory(_LEAST_MB + most_steps // _STEPS_A_MB)
        for sources, choices in groups:
            signature = None
            for choice in choices:
                self._bytes = 0
                if signature != UNCOMPILED:  # the other choices share that source
                    signature = self._signature(sources, choice, calls, steps)
                probe.record.append((signature, steps.read(), self._bytes))
                if monotonic() > deadline:
                    return

    def survey(self, probe: Any, sources: Sources, calls: list[Call], most_steps: int) -> Any:
        """Gives the lines that ran, each with its variables' types, and the last of them."""
        types: dict[int, set[tuple[str, str]]] = {}
        visits: dict[int, int] = {}
        last = -1

        def ran(line: int) -> None:
            nonlocal last
            last, visits[line] = line, visits.get(line, 0) + 1
            if visits[line] <= _VISITS_STUDIED:
                frame = sys._getframe(1)
                variables = {} if frame.f_locals is frame.f_globals else frame.f_locals
                types.setdefault(line, set()).update(_types_of(variables))

        setattr(builtins, RAN, ran)
        self._signature(sources, 0, calls, _Steps(most_steps, self.stop))
        return {line: sorted(seen) for line, seen in types.items()}, last

    def attempt(self, probe: Any, sources: Sources | None, call: Call, most_steps: int) -> Any:
        """Makes one call of a check, as if `sources` had been handed in. None keeps the last."""
        steps = _Steps(most_steps, probe.stop)
        if sources is not None:
            self._install(sources)
            self._reseed()
        value = self._call(probe, call, lambda answer: answer)
        return value, self._digest(value, probe.record), steps.read()

    def _digest(self, value: Any, record: list[Any]) -> int:
        try:
            data = plain.dumps((value, record), most=_MOST_ITEMS)
        except plain.Unsendable:
            data = bytes(_MOST_ITEMS)
        self._bytes += len(data)
        return hash(data)

    def _signature(self, sources: Sources, choice: int, calls: list[Call], steps: _Steps) -> Any:
        setattr(builtins, CHOICE, choice)
        try:
            self._install(sources)
            self._reseed()
            digests = []
            for call in calls:
                self.record = []
                value = self._call(self, call, steps.for_each_call)
                digests.append(self._digest(value, self.record))
            return tuple(digests)
        except _Stopped as stopped:
            return UNFINISHED if stopped.args == (UNFINISHED,) else "stopped"
        except MemoryError:
            return UNFINISHED
        except SyntaxError:
            return UNCOMPILED
        except BaseException as error:
            return type(error).__name__

    def _install(self, sources: Sources) -> None:
        """Runs the statements again, which also clears what the last edit left in the globals."""
        before, self._installed = self._installed, []
        is_changed = len(before) != len(sources)
        for number, (place, source) in enumerate(sources):
            is_changed = is_changed or before[number][1] != source
            # A class is slow to make, and seldom holds data.
            if is_changed or not _LASTING.match(source) or "cache" in source:
                code = self._compile(source)
                with suppress(Exception):  # as in loading, the others run without it
                    exec(code, self.namespaces[place])
        self._installed = sources

    def _compile(self, source: str) -> CodeType:
        if source not in self._compiled:
            if len(self._compiled) > _MOST_COMPILED:
                self._compiled.clear()
            flags = __future__.annotations.compiler_flag
            self._compiled[source] = compile(source, "<edited>", "exec", flags, True)
        return self._compiled[source]

    def _call(self, probe: Any, call: Call, wrap: Callable[[Any], Any]) -> Any:
        names, driver, packed = call
        objects = [wrap(eval(name, vars(sys.modules["__main__"]))) for name in names]
        if driver:
            return self._drivers[driver](probe, *objects, *unpack_arguments(*packed))
        return objects[0](*unpack_arguments(*packed))


class _Steps:
    """Installs the step counter. `afresh` starts the limit again, and `read` the total too."""

    def __init__(self, most: int, stop: Callable[[str], NoReturn]) -> None:
        left, total = most, 0

        # Closures, since this runs at each step and their variables are the quickest.
        def step() -> None:
            nonlocal left
            left -= 1
            if left < 0:
                stop(UNFINISHED)

        def afresh() -> None:
            nonlocal left, total
            left, total = most, total + most - left

        def read() -> int:
            nonlocal total
            afresh()
            spent, total = total, 0
            return spent

        self.afresh, self.read = afresh, read
        setattr(builtins, STEP, step)
        # Many edits take from an empty queue, which would wait for ever for another thread.
        if queue := sys.modules.get("queue"):
            queue.Queue.get.__defaults__ = False, None

    def for_each_call(self, answer: Any) -> Any:
        """A driver may call an answer thousands of times, and that is no endless loop."""

        def counted(*arguments: Any, **options: Any) -> Any:
            self.afresh()
            return answer(*arguments, **options)

        return counted if isinstance(answer, FunctionType) else answer


def _types_of(variables: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The type of each variable, of its attributes as `x.name`, and of its items as `x[]`."""
    for name, value in variables.items():
        parts: dict[str, Any] = {"": value}
        if isinstance(value, list | tuple | deque | dict):
            # The first item is often a special one, such as None for the start.
            items = value.values() if isinstance(value, dict) else value
            parts |= dict(zip(["[]"], reversed(items)))
        elif type(value).__module__ == "__main__":
            parts |= {f".{key}": each for key, each in getattr(value, "__dict__", {}).items()}
        yield from ((name + part, type(each).__name__) for part, each in parts.items())
