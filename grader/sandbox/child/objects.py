"""The engine's driver behind `student["name"]`: it does one operation on the student's objects.

Requests are pickled, since the child trusts the grader. Replies are `describing.py`'s plain data.
"""

from __future__ import annotations

import io
import linecache
import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, redirect_stdout
from importlib import import_module
from itertools import count
from types import CodeType, FunctionType, new_class
from typing import Any

from . import plain
from .describing import BASES, SCALARS, Writer
from .given import keeps_methods
from .rebuilding import MAKERS
from .shared import Shared, SharedFile
from .values import Describer
from .wire import Step

DRIVER = "objects:operate"
_MOST_PRINTED = 2**22


class _Reader(pickle.Unpickler):
    def __init__(self, data: bytes, shared: Shared) -> None:
        super().__init__(io.BytesIO(data))
        self._shared = shared
        self._made: dict[int, Any] = {}

    def persistent_load(self, key: Any) -> Any:
        """A key is a number, a maker's name, or a fresh number with a file's name or a frame."""
        if isinstance(key, int):
            return self._shared.objects[key]
        if isinstance(key, str):
            return MAKERS[key]
        number, source = key
        if number not in self._made:
            is_file = isinstance(source, str)
            self._made[number] = SharedFile(source) if is_file else pickle.loads(source)
        return self._made[number]


class Objects:
    """Each method whose name starts with `do_` is an operation that a check can ask for."""

    def __init__(self, libraries: Iterable[str], steps: Callable[[], Iterable[Step]]) -> None:
        self._describer, self._steps = Describer(set(libraries)), steps
        self._begin()

    def _begin(self) -> None:
        self._shared, self._numbers = Shared(), count(1)
        self._postponed: dict[int, Exception] = {}
        self._streams = sys.stdin, sys.stdout, sys.stderr

    @property
    def _globals(self) -> dict[str, Any]:
        return vars(sys.modules["__main__"])

    def operate(
        self, probe: Any, data: bytes, forgotten: list[int] | None, keeps_prints: bool
    ) -> Any:
        """Gives what changed, the value and the prints. An exception's go in the probe's record.

        `forgotten` is None in the first operation of a check.
        """
        if forgotten is None:
            self._begin()
        for number in forgotten or ():
            self._shared.forget(number)
        try:
            name, arguments, options = self._read(data)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        printed = io.StringIO()
        sys.stdin, sys.stdout, sys.stderr = self._streams  # which the check may have patched
        try:
            with ExitStack() as stack:
                if keeps_prints:
                    stack.enter_context(redirect_stdout(printed))
                value = getattr(self, f"do_{name}")(*arguments, **dict(options))
        except MemoryError:
            raise
        except Exception as error:
            probe.record.append(self._reply(error, printed))
            raise
        return self._reply(value, printed)

    def _read(self, data: bytes) -> Any:
        reader, shared = _Reader(data, self._shared), self._shared
        request, changes = reader.load()
        lent = reader.load()
        for number, value in lent:
            shared.add(number, value)
            if type(value) is FunctionType and value.__module__ == "__main__":
                # What a test cell does not define is the student's, inside its functions too.
                for name in _names_in(value.__code__) & self._globals.keys():
                    value.__globals__.setdefault(name, self._globals[name])
        for number, value in lent:
            shared.watch(number)
            if type(value) is SharedFile:  # the check has yet to see what it holds here
                shared.held[number] = None
        for number, new in changes:
            shared.change(number, new)
        return request

    def _reply(self, value: Any, printed: io.StringIO) -> Any:
        self._streams = sys.stdin, sys.stdout, sys.stderr
        writer = Writer(self._shared, self._numbers, self._describer)
        try:
            changes = [writer.change(*each) for each in self._shared.changes()]
            return changes, writer.write(value), writer.parts, printed.getvalue()[:_MOST_PRINTED]
        except plain.Unsendable:
            nested: list[Any] = []
            nested.append(nested)
            return nested  # which the runner refuses in its usual words

    def do_nothing(self, *lent: object) -> None:
        """Only exchanges what has changed."""

    def do_call(self, function: Any, /, *arguments: Any, **options: Any) -> Any:
        return function(*arguments, **options)

    def do_special(self, value: Any, name: str, /, *arguments: Any, **options: Any) -> Any:
        return getattr(type(value), name)(value, *arguments, **options)

    def do_get(self, name: str) -> tuple[Any, ...]:
        return (self._globals[name],) if name in self._globals else ()

    def do_set(self, name: str, value: object) -> None:
        self._globals[name] = value

    def do_restore(self, name: str, given: type) -> None:
        if not keeps_methods(self._globals.get(name), given):
            self._globals[name] = given

    def do_delete(self, name: str) -> bool:
        return self._globals.pop(name, self) is not self

    def do_write(self, name: str, data: bytes) -> None:
        SharedFile(name).write(data)

    def do_describe(self, value: object) -> str:
        has_own = type(type(value).__repr__) is FunctionType
        return plain.ADDRESS.sub("", repr(value)) if has_own else self._describer.text(value)

    def do_names(self) -> tuple[str, ...]:
        return tuple(self._globals)

    def do_evaluate(self, how: Any, source: Any, outer: Any = None, inner: Any = None) -> Any:
        return how(source, self._globals if outer is None else outer, inner)

    def do_import(self, name: str, members: Sequence[str] | None) -> Any:
        if name == "inspect":
            self._keep_sources()
        return __import__(name, fromlist=members or ())

    def do_take(self, iterator: Iterator[Any], most: int) -> tuple[Any, ...]:
        """The next items, or none at the end. An exception waits for the items before it."""
        if error := self._postponed.pop(id(iterator), None):
            raise error
        items: list[Any] = []
        try:
            items.append(next(iterator))
            # A generator may change a list that it has yielded, and yield it again.
            while len(items) < most and _is_fixed(items[-1]):
                items.append(next(iterator))
        except StopIteration:
            pass
        except Exception as error:
            if not items:
                raise
            self._postponed[id(iterator)] = error
        return tuple(items)

    def do_value(self, value: Any) -> tuple[Any, ...]:
        """The plain value that an object stands for, if there is one."""
        kind = type(value)
        for base, convert in BASES.items():
            if issubclass(kind, base):
                return (convert(value),)
        if hasattr(kind, "__array__"):
            return (import_module("numpy").asarray(value),)
        for shape, make in ((Mapping, dict), (Set, set), (Sequence, list)):
            if issubclass(kind, shape):
                return (make(value),)
        for method, number in (("__index__", int), ("__float__", float)):
            if hasattr(kind, method):
                return (number(value),)
        return ()

    def do_subclass(self, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
        made = new_class(name, bases, exec_body=lambda namespace: namespace.update(body))
        for each in body.values():
            function = getattr(each, "fget", getattr(each, "__func__", each))
            if type(function) is FunctionType:
                function.__globals__[name] = made
                cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
                for cell in filter(None, [cells.get("__class__"), cells.get(name)]):
                    cell.cell_contents = made
        return made

    def do_seed(self, pythons: Any, numpys: Any) -> None:
        if pythons:
            random.setstate(pythons)
        if numpys:
            import_module("numpy.random").set_state(numpys)

    def _keep_sources(self) -> None:
        """Lets `inspect.getsource` find the student's cells, as it does in a kernel."""
        files: dict[str, list[str]] = {}
        for step in self._steps():
            lines = files.setdefault(step.place, [])
            lines += ["\n"] * (step.line - 1 - len(lines))
            lines[step.line - 1 :] = f"{step.source}\n".splitlines(keepends=True)
        linecache.cache.update({name: (0, None, lines, name) for name, lines in files.items()})


def _is_fixed(value: Any) -> bool:
    return type(value) in SCALARS or (type(value) is tuple and set(map(type, value)) <= SCALARS)


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if type(each) is CodeType)
    return set(code.co_names).union(*inner)
