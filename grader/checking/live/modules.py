"""What a test cell gets when it imports a module."""

from __future__ import annotations

import builtins
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import pytest

from grader.checking.live.bridge import Bridge
from grader.checking.live.stand_ins import is_instance

# A test uses these to look at, or to change, the process in which the student's code runs.
_OF_THE_SANDBOX = {
    *("__main__", "builtins", "dis", "inspect"),
    *("matplotlib", "mpl_toolkits", "pylab", "seaborn"),
    *("IPython", "ipywidgets", "tqdm"),
    # These take only their own objects, and SymPy would run a student's string as code.
    *("sympy", "torch", "tensorflow", "keras", "jax"),
}
_MOCK = ("mock", "unittest.mock")


def importer(bridge: Bridge) -> Callable[..., Any]:
    """An `__import__` for test cells."""
    is_seeded = False

    def load(
        name: str, outer: Any = None, inner: Any = None, members: Any = (), level: int = 0
    ) -> Any:
        nonlocal is_seeded
        package = name.partition(".")[0]
        if package in _OF_THE_SANDBOX and not level:
            if members == ("*",):
                return _starred(bridge.module(name, members))
            return bridge.module(name, members)
        if package == "nose":
            return (
                _nose_tools() if members and name != package else _with(None, tools=_nose_tools())
            )
        if name in _MOCK or (name == "unittest" and "mock" in (members or ())):
            mock = _Mock(bridge.module("unittest.mock", ["patch"]))
            is_itself = name == "mock" or (name in _MOCK and members)
            return mock if is_itself else _with(import_module("unittest"), mock=mock)
        module = builtins.__import__(name, None, None, members, level)
        if package == "numpy" and not is_seeded:  # results must repeat
            import_module("numpy.random").seed(0)
            is_seeded = True
        return module

    return load


@contextmanager
def unittest_knowing_stand_ins(sources: Sequence[str]) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        if any(re.search("IsInstance|is_instance", each) for each in sources):
            patch.setattr(import_module("unittest.case"), "isinstance", is_instance, raising=False)
        yield


def _with(module: ModuleType | None, **members: object) -> SimpleNamespace:
    public = {name: getattr(module, name) for name in dir(module) if name[:1] != "_"}
    return SimpleNamespace(**public | members)


def _starred(module: Any) -> SimpleNamespace:
    names = getattr(module, "__all__", None) or [name for name in dir(module) if name[:1] != "_"]
    return SimpleNamespace(**{name: getattr(module, name) for name in names})


@functools.cache
def _nose_tools() -> SimpleNamespace:
    """nose's assertions are unittest's, and nose itself runs on no current Python."""
    case = import_module("unittest").TestCase()
    tools = {
        re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name): getattr(case, name)
        for name in dir(case)
        if name.startswith("assert") and "_" not in name
    }
    for name in ("equal", "not_equal", "almost_equal", "not_almost_equal"):
        tools[f"assert_{name}s"] = tools[f"assert_{name}"]
    tools |= {"eq_": case.assertEqual, "ok_": case.assertTrue}
    tools["assert_raises_regexp"] = case.assertRaisesRegex
    return SimpleNamespace(
        **tools, raises=lambda *errors: _within(lambda: case.assertRaises(errors))
    )


def _within(context: Callable[[], Any], passes_it: bool = False) -> Callable[..., Any]:
    """A decorator that runs a function inside a `with` block."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            with context() as entered:
                return function(*arguments, *[entered] * passes_it, **options)

        wrapper.__name__ = function.__name__
        return wrapper

    return decorate


class _Mock:
    """The sandbox's `unittest.mock`, since patches must act where the student's code runs."""

    def __init__(self, module: Any) -> None:
        self._module = module
        self.ANY = import_module("unittest.mock").ANY

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._module, name)
        return _Patch(member, replacement_at=1) if name == "patch" else member


class _Patch:
    """`patch`, except that a test function which it decorates stays on this side."""

    def __init__(self, patch: Any, replacement_at: int) -> None:
        self._patch, self._replacement_at = patch, replacement_at

    def __getattr__(self, name: str) -> _Patch:
        return _Patch(getattr(self._patch, name), 2 if name == "object" else 0)

    def __call__(self, *arguments: Any, **options: Any) -> _Patcher:
        makes_a_mock = len(arguments) == self._replacement_at and "new" not in options
        return _Patcher(self._patch(*arguments, **options), makes_a_mock)


class _Patcher:
    def __init__(self, patcher: Any, makes_a_mock: bool) -> None:
        self._patcher, self._makes_a_mock = patcher, makes_a_mock

    def __getattr__(self, name: str) -> Any:
        return getattr(self._patcher, name)

    def __enter__(self) -> Any:
        return self._patcher.__enter__()

    def __exit__(self, *exception: object) -> None:
        self._patcher.__exit__(None, None, None)

    def __call__(self, function: FunctionType) -> Any:
        return _within(lambda: self, self._makes_a_mock)(function)
