"""Runs a notebook's test cell on the trusted side, with the student's globals in reach."""

from __future__ import annotations

import ast
import builtins
import io
import random
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import lru_cache, partial
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any

import pytest

from grader.checking import claims
from grader.checking.failures import Failure
from grader.checking.live import modules, patching
from grader.checking.live.bridge import MOST_WEIGHT, Bridge
from grader.checking.live.files import open_as_in_sandbox
from grader.checking.live.seeds import sharing_seeds
from grader.checking.live.stand_ins import is_instance, is_subclass
from grader.i18n import translator
from grader.sandbox.child.shared import SharedFile

_ = translator(__file__)

FILE = "<test cell>"
_SHOWN = "@shown"
# A large value is fetched again after each call only so many times.
_MOST_FETCHES = 20
_DATA_FILE = re.compile(
    r"""(?<=["'])\w[\w -]*(?:/\w[\w -]*)*\."""
    r"""(?:txt|csv|tsv|json|log|md|xml|html|png|jpe?g|svg|npy|npz)(?=["'])"""
)
# To unpickle a student's file would run their code here.
_UNPICKLES = re.compile(r"pickle|joblib|dill|shelve|marshal|torch|yaml|runpy|importlib|subprocess")
_NUMPY_SCALAR = re.compile(r"np\.(True|False)_|np\.(?:u?int|float|str_)\d*\(([^()]*)\)")


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class _Output(io.StringIO):
    """All that a cell prints. `own` leaves out what the student's code printed."""

    own = ""
    write_theirs = io.StringIO.write

    def write(self, text: str) -> int:
        self.own += text
        return super().write(text)


class _Namespace(dict[str, Any]):
    """The cell's own variables."""

    def __init__(self, bridge: Bridge, forget: Callable[[str], object]) -> None:
        self._bridge, self._forget = bridge, forget
        self.shares: set[str] = set()

    def __setitem__(self, name: str, value: object) -> None:
        super().__setitem__(name, value)
        if name in self.shares:
            self._bridge.do(None, "set", name, value)

    def __delitem__(self, name: str) -> None:
        was_ours = self.pop(name, self) is not self
        self._forget(name)
        if not self._bridge.do(None, "delete", name) and not was_ours:
            raise KeyError(name)


class _Outer(dict[str, Any]):
    """The cell's built-ins. What they lack is looked for in the student's globals."""

    def __init__(self, find: Callable[[str], Any], names: dict[str, Any]) -> None:
        super().__init__(names)
        self._find = find

    def __missing__(self, name: str) -> Any:
        return self._find(name)


class _Globals(Mapping[str, Any]):
    """What `globals()` gives: the cell's variables and the student's, as in one kernel."""

    def __init__(self, own: _Namespace, find: Callable[[str], Any], bridge: Bridge) -> None:
        self._own, self._find, self._bridge = own, find, bridge

    def __setitem__(self, name: str, value: object) -> None:
        self._own[name] = value

    def __getitem__(self, name: str) -> Any:
        return self._own[name] if name in self._own else self._find(name)

    def __iter__(self) -> Iterator[str]:
        names = dict.fromkeys([*map(str, self._bridge.do(None, "names")), *self._own])
        return (name for name in names if name.isidentifier())

    def __len__(self) -> int:
        return sum(1 for _name in self)


class Cells:
    """The namespace that one check's cells share. `fetch` is `Bridge.get`, with its bookkeeping.

    `source` is the cell that ran last, and `lacked` has the names that the student did not define.
    """

    def __init__(
        self,
        bridge: Bridge,
        fetch: Callable[[str], tuple[Any, ...]],
        answers: Collection[str],
        shares_files: bool,
    ) -> None:
        self._bridge, self._fetch, self._shares_files = bridge, fetch, shares_files
        self._fetched: dict[str, tuple[Any, int | None]] = {}
        self._large_fetches: Counter[str] = Counter()
        self._changes = 0
        self._sources: list[str] = []
        self._files: set[str] = set()
        self.lacked: set[str] = set()
        self.namespace = _Namespace(bridge, lambda name: self._fetched.pop(name, None))
        self._open = ExitStack()
        names = vars(builtins) | self._own_builtins()
        names.pop("_", None)
        usual = {name: each for name, each in names.items() if name not in answers}
        self.namespace.update(__name__="__main__", __builtins__=_Outer(self._find, usual))
        self.namespace[claims.TREES] = []
        self._open.callback(random.setstate, random.getstate())
        random.seed(0)

    @property
    def source(self) -> str:
        return self._sources[-1]

    def close(self) -> None:
        self._open.close()

    def run(self, source: str, shows: str | None, shares: Collection[str]) -> Any:
        source = dedent(source).strip("\n")
        self._sources.append(source)
        imported = (name for name, each in self.namespace.items() if type(each) is ModuleType)
        code = _compiled(source, modules_known := frozenset(imported))
        self.namespace[claims.TREES].append(partial(_tree, source, modules_known))
        self.namespace.shares.update(shares)
        for name in shares:
            self.namespace["__builtins__"].pop(name, None)
        self.namespace[claims.CLAIM] = None
        self._share_files()
        printed = _Discard() if shows is None else _Output()
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(printed))
            stack.enter_context(redirect_stderr(_Discard()))
            stack.enter_context(sharing_seeds(self._bridge, self._sources))
            stack.enter_context(modules.unittest_knowing_stand_ins(self._sources))
            try:
                exec(code, self.namespace)
            except SystemExit as error:  # as from unittest.main()
                raise RuntimeError("The test cell ends the program.") from error
            except Exception as error:
                if not _is_shown(error, shows or ""):
                    raise
                return None
        value = self.namespace.pop(_SHOWN, None)
        if isinstance(printed, _Output):
            echo, expected = "" if value is None else repr(value), _tidy(shows or "")
            # A stray print of the student's fails no test that is not about prints.
            shown = [_tidy(each + echo) for each in (printed.getvalue(), printed.own)]
            if expected not in shown:
                is_value = bool(echo) and not printed.own
                raise claims.ShowsOtherwise(self.namespace, expected, shown[is_value], is_value)
        return value

    def require_class(self, name: str) -> None:
        """The student's own class stays if it can: their objects and subclasses hang on it."""
        if given := self.namespace.get(name):
            self._bridge.do(None, "restore", name, given)
        found = self._fetch(name)
        if found and not (isinstance(found[0], type) and found[0].__name__ == name):
            message = _(
                "{name} is no longer the class that you were given. Put it back.", name=name
            )
            raise Failure(message)
        if given and found:
            self.namespace.update({name: found[0]})

    def _find(self, name: str) -> Any:
        """Until the student's code runs again, their global is still what it was."""
        if name[:1] == "@" or name[:2] == "__":
            raise KeyError(name)
        bridge = self._bridge
        if name in self._fetched and self._fetched[name][1] in (None, self._runs):
            return self._fetched[name][0]
        weight = bridge.shared.weight
        found = self._fetch(name)
        self._changes += 1
        if not found:
            self.lacked.add(name)
            raise KeyError(name)
        self._large_fetches[name] += bridge.shared.weight - weight > MOST_WEIGHT
        is_kept = callable(found[0]) or self._large_fetches[name] > _MOST_FETCHES
        self._fetched[name] = found[0], None if is_kept else self._runs
        return found[0]

    @property
    def _runs(self) -> int:
        return self._bridge.operations - self._changes

    def _share_files(self) -> None:
        """A data file that a cell names, and that the course lacks, is the same on both sides."""
        if not self._shares_files or any(map(_UNPICKLES.search, self._sources)):
            return
        names = sorted(set(_DATA_FILE.findall(self.source)) - self._files)
        self._files.update(names)
        if files := [each for each in map(SharedFile, names) if not each.path.exists()]:
            for each in files:
                self._open.callback(each.write, None)
            self._bridge.do(None, "nothing", *files)

    def _own_builtins(self) -> dict[str, Any]:
        bridge, is_foreign = self._bridge, self._bridge.guest.is_foreign
        everything = _Globals(self.namespace, self._find, bridge)

        def variables(*value: object) -> Any:
            if value:
                return vars(*value)
            local = sys._getframe(1).f_locals
            return everything if local is self.namespace else local

        def in_sandbox(how: Callable[..., Any]) -> Callable[..., Any]:
            """The text may be the student's, so it must never run here."""

            def run(source: str, *scopes: object) -> Any:
                given = (None if each is everything else each for each in scopes)
                return bridge.do(None, "evaluate", how, source, *given)

            return run

        return {
            "__import__": modules.importer(bridge),
            patching.PATCHED: patching.patcher(
                bridge, self._open.enter_context(pytest.MonkeyPatch.context())
            ),
            "isinstance": is_instance,
            "issubclass": is_subclass,
            "globals": lambda: everything,
            "locals": variables,
            "vars": variables,
            "dir": lambda *value: dir(*value) if value else sorted(everything),
            "eval": in_sandbox(eval),
            "exec": in_sandbox(exec),
            "compile": partial(bridge.do, None, "call", compile) if is_foreign else compile,
            "open": open_as_in_sandbox,
            "display": lambda *values, **options: None,
            "input": _nobody_types,
        }


def _nobody_types(*_prompt: object) -> str:
    raise EOFError("Nobody types during grading.")


@lru_cache(maxsize=1024)
def _compiled(source: str, imported: frozenset[str]) -> CodeType:
    return compile(_tree(source, imported), FILE, "exec", dont_inherit=True)


def _tree(source: str, imported: frozenset[str]) -> ast.Module:
    patching.rewrite(tree := ast.parse(source, FILE), imported)
    return claims.noting(tree, source, _SHOWN)


def _is_shown(error: Exception, shows: str) -> bool:
    """As in a doctest, the expected text may be a traceback, of which the last line counts."""
    if not shows.lstrip().startswith("Traceback"):
        return False
    return traceback.format_exception_only(error)[-1].strip() == _tidy(shows).split("\n")[-1]


def _tidy(text: str) -> str:
    """Without what depends on the editor, or on the version of NumPy that saved the text."""
    text = _NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text.replace("<BLANKLINE>", ""))
    return "\n".join(line.rstrip() for line in text.strip().split("\n"))
