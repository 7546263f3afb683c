"""Runs a student's function on their own objects, under the grader's tracer, and notes each step.

What a step is, the course's library says: its `observer.Observer` stands between the function and
its first argument.
"""

from __future__ import annotations

import io
import json
import linecache
import sys
import sysconfig
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import GeneratorType, ModuleType
from typing import Any

from . import notebook
from .stopping import MOST, Limits, Stopped
from .texts import HERE

_MOST_PRINTED = 2000


class Recording:
    """One watched call. It keeps as many steps as the tracer does, from `from_step` on."""

    def __init__(self, from_step: int) -> None:
        self._libraries = _libraries()
        tracing = _from_the_sandbox("tracer")
        self._limits = Limits(tracing.MAX_LINES)
        self._tracer = tracing.Tracer(
            _StudentsFiles(self._libraries), set(self._libraries), self._limits.count_line
        )
        self._write = _from_the_sandbox("values").Describer(set(self._libraries)).text
        self._shown = range(from_step, from_step + tracing.MAX_STEPS)
        self._count = 0

    def run(
        self, function: Callable[..., Any], arguments: list[Any], options: dict[str, Any]
    ) -> dict[str, Any]:
        """Calls the function, and gives the backend's `Watch` as plain data."""
        observer = self._observe(arguments, options)

        def call() -> Any:
            result = function(*arguments, **options)
            if isinstance(result, GeneratorType):
                for item in result:
                    self._note(lambda item=item: self._write(item))  # type: ignore[misc]
            return result

        returned, error, printed = None, None, _Beginning()
        debugger = sys.gettrace()
        with redirect_stdout(printed), self._limits.timing(call):
            self._tracer.start()
            try:
                returned = call()
            except BaseException as raised:  # exit() and the notebook's stop button too
                error = raised
            trace = self._tracer.finish(error)
            sys.settrace(debugger)
        files = {file for file, _line in [*trace.functions, *trace.end.frames]}
        return {
            "first": self._shown.start,
            "count": self._count,
            "events": list(self._tracer.record),
            "trace": trace,
            "sources": {file: _source(file) for file in files},
            "printed": printed.getvalue(),
            "painter": observer.painter if observer else "",
            "summary": observer.summary(returned) if observer else None,
            **self._ending(returned, error),
        }

    def _observe(self, arguments: list[Any], options: dict[str, Any]) -> Any:
        """Puts the observer's stand-in in the place of the first argument."""
        make = None
        for library in self._libraries:
            with suppress(ImportError):
                make = import_module(f"{library}.observer").Observer
        given: Any = arguments or options
        if not make or not given:
            return None
        first = 0 if arguments else "problem" if "problem" in options else next(iter(options))
        observer = make(given[first], self._write, self._note)
        given[first] = observer.stand_in
        return observer

    def _note(self, describe: Callable[[], object]) -> None:
        self._limits.enforce("steps", self._count + 1)
        self._count += 1
        if self._count in self._shown:
            self._tracer.record.append(describe())

    def _ending(self, returned: object, error: BaseException | None) -> dict[str, str]:
        if isinstance(error, Stopped):
            return {"ending": self._limits.reached, "detail": str(MOST[self._limits.reached])}
        if isinstance(error, KeyboardInterrupt):
            return {"ending": "interrupted"}
        if error is not None:
            said = type(error).__name__
            with suppress(Exception):
                said = ": ".join(filter(None, [said, str(error)[:300]]))
            return {"ending": "raised", "detail": _encodable(said)}
        if isinstance(returned, GeneratorType):
            return {"ending": "exhausted"}
        return {"ending": "returned", "detail": self._write(returned)}


class _StudentsFiles:
    """Holds the name of every cell and file but those of Python, its libraries and the handout."""

    def __init__(self, libraries: list[str]) -> None:
        self._folders = [Path(sysconfig.get_path("stdlib")), Path(json.__file__).parents[1], HERE]
        self._names = {"site-packages", "dist-packages"}
        self._libraries = set(libraries)
        self._known: dict[object, bool] = {}

    def __contains__(self, file: object) -> bool:
        if file not in self._known:
            path = Path(str(file))
            is_foreign = (
                path.name.startswith("<frozen")
                or not self._names.isdisjoint(path.parts)
                or not self._libraries.isdisjoint(path.parts[-3:-1])
                or any(folder in path.parents for folder in self._folders)
            )
            self._known[file] = not is_foreign
        return self._known[file]


class _Beginning(io.StringIO):
    """Keeps the beginning of what is printed, since a loop that never ends may print too."""

    def write(self, text: str) -> int:
        super().write(_encodable(text[: max(0, _MOST_PRINTED - self.tell())]))
        return len(text)


def _libraries() -> list[str]:
    """The library that the course inherits, and then its own."""
    files = [HERE / "kit" / each / "exercises/course.json" for each in ("grader/bundled", ".")]
    settings = [json.loads(file.read_bytes()) for file in files if file.exists()]
    return [each["library"] for each in settings if "library" in each]


def _source(file: str) -> dict[str, Any]:
    text = _encodable("".join(linecache.getlines(file)))
    return {"name": Path(file).name, "cell": notebook.cell_number(file), "text": text}


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=2)
def _from_the_sandbox(name: str) -> ModuleType:
    """Imports a module of the sandbox without `grader`, whose libraries this Python may lack."""
    package = ModuleSpec("_selfcheck_sandbox", None, is_package=True)
    package.submodule_search_locations = [str(HERE / "kit/grader/sandbox/child")]
    sys.modules.setdefault(package.name, module_from_spec(package))
    return import_module(f"{package.name}.{name}")
