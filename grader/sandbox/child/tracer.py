"""Notes the student's line and variables at each item of a record, and at the end of a call.

This module and `values` import only the standard library, so that a student's kernel can run them.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Container, Iterable, Iterator
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .values import Describer

MAX_STEPS = 60
MAX_VARIABLES = 30
MAX_FRAMES = 12
# Counting lines, and not seconds, stops an endless loop at the same place in every run.
MAX_LINES = 50_000

# The student's frames, outermost first, each with the line that it is at.
Stack = list[tuple[FrameType, int]]


class RawMoment(NamedTuple):
    """A frame is a file's name and a line. A variable is its function, its name and its text."""

    frames: list[tuple[str, int]]
    variables: list[tuple[str, str, str]]


class RawTrace(NamedTuple):
    """A `Trace` as the child reports it. `functions` has the first line of each that ran."""

    steps: list[RawMoment]
    end: RawMoment
    functions: list[tuple[str, int]]
    is_cut: bool
    yields: list[RawMoment]


class Tracer:
    """Follows one call. `places` are the names that the student's code was compiled under.

    Append to `record` between `start` and `finish`. `stop` is called after too many lines, and must
    not return.
    """

    def __init__(
        self, places: Container[str], libraries: Container[str], stop: Callable[[], object]
    ) -> None:
        self.record: list[Any] = _Record(self._note)
        self._places, self._stop = places, stop
        self._describer = Describer(libraries)
        self._steps: list[RawMoment] = []
        self._yields: list[RawMoment] = []
        self._lines = 0
        self._functions: dict[CodeType, None] = {}
        # The globals that the code names, each with its namespace and its text when first met.
        self._globals: dict[str, tuple[dict[str, Any], str | None]] = {}
        self._recording: set[FrameType] = set()
        self._returned: Stack = []
        self._returned_at = -1
        self._is_busy = False

    def start(self) -> None:
        sys.settrace(self._on_call)

    def finish(self, error: BaseException | None = None, at: FrameType | None = None) -> RawTrace:
        """The call returned, or raised `error`, or is being ended `at` a frame."""
        sys.settrace(None)
        stack = self._stack(at)
        entry = error.__traceback__ if error else None
        while entry:
            if entry.tb_frame.f_code.co_filename in self._places:
                stack.append((entry.tb_frame, entry.tb_lineno or 0))
            entry = entry.tb_next
        end = self._moment(stack)
        moments = [*self._steps, *self._yields, end]
        changed = {
            name
            for moment in moments
            for scope, name, text in moment.variables
            if not scope and text != self._globals[name][1]
        }
        for moment in moments:
            kept = [each for each in moment.variables if each[0] or each[1] in changed]
            moment.variables[:] = kept[-MAX_VARIABLES:]
        functions = [(code.co_filename, code.co_firstlineno) for code in self._functions]
        return RawTrace(self._steps, end, functions, self._lines > MAX_LINES, self._yields)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if self._is_busy or code.co_filename not in self._places:
            return None
        if code not in self._functions:
            self._functions[code] = None
            for name in code.co_names:
                if name not in self._globals:
                    self._globals[name] = frame.f_globals, self._global(frame.f_globals, name)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._lines += 1
            if self._lines > MAX_LINES:
                self._stop()
        elif event == "return":
            # After `return search(...)`, the line that matters is the one at which `search` ended.
            is_relayed = self._returned_at == self._lines
            if not (is_relayed and self._returned[0][0] in self._recording):
                self._returned = []
            self._returned.append((frame, frame.f_lineno or 0))
            self._returned_at = self._lines
            if argument is not None and self._yields_to_driver(frame):
                self._yields.append(self._moment([]))
        return self._on_event

    def _yields_to_driver(self, frame: FrameType) -> bool:
        if not frame.f_code.co_flags & CO_GENERATOR or len(self._yields) >= MAX_STEPS:
            return False
        while frame.f_back:
            if (frame := frame.f_back).f_code in self._functions:
                return False
        return True

    def _note(self) -> None:
        if len(self._steps) < MAX_STEPS:
            stack = self._stack(sys._getframe())
            self._recording.update(each for each, _ in stack)
            self._steps.append(self._moment(stack))

    def _stack(self, frame: FrameType | None) -> Stack:
        stack = []
        while frame:
            if frame.f_code in self._functions:
                stack.append((frame, frame.f_lineno or 0))
            frame = frame.f_back
        return stack[::-1]

    def _moment(self, stack: Stack) -> RawMoment:
        """With none of their code under way, it is about the function that returned last."""
        stack = stack or self._returned[::-1]
        self._is_busy = True
        try:
            variables = list(self._variables([frame for frame, _ in stack]))
        except Exception:
            variables = []
        finally:
            self._is_busy = False
        frames = [(frame.f_code.co_filename, line) for frame, line in stack[-MAX_FRAMES:]]
        return RawMoment(frames, variables)

    def _variables(self, frames: list[FrameType]) -> Iterator[tuple[str, str, str]]:
        describer = self._describer
        for name, (namespace, _) in self._globals.items():
            if (text := self._global(namespace, name)) is not None:
                yield "", name, text
        # Of a recursive function, only the latest call is shown. A comprehension has no name.
        latest = {each.f_code: each for each in frames if each.f_code.co_name.isidentifier()}
        scopes = [(code.co_name, dict(frame.f_locals)) for code, frame in latest.items()]
        shown: dict[str, object] = {}
        for scope, names in scopes:
            for name, value in self._with_attributes(names):
                # What a helper was handed, or shares with the function around it, is listed once.
                if shown.get(name, shown) is not value and describer.is_data(value):
                    shown[name] = value
                    yield scope, name, describer.text(value)

    def _with_attributes(self, names: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for name, value in names.items():
            is_self = name == "self" and self._describer.is_own(value)
            if is_self and (fields := self._describer.attributes(value)):
                yield from ((f"self.{field}", each) for field, each in fields)
            elif name.isidentifier() and name != "_":
                yield name, value

    def _global(self, namespace: dict[str, Any], name: str) -> str | None:
        if name in namespace and self._describer.is_data(value := namespace[name]):
            return self._describer.text(value)
        return None


class _Record(list[Any]):
    def __init__(self, note: Callable[[], None]) -> None:
        self._note = note

    def append(self, item: Any) -> None:
        super().append(item)
        self._note()

    def extend(self, items: Iterable[Any]) -> None:
        for item in items:
            self.append(item)

    def __iadd__(self, items: Iterable[Any]) -> _Record:  # type: ignore[misc]
        self.extend(items)
        return self
