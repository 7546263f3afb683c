"""Collect checks once and run them for many submissions.

pytest has no public way to do this, so every use of its private interfaces is in this file.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

import pytest
from _pytest.config import default_plugins, essential_plugins, get_config
from _pytest.python import get_direct_param_fixture_func
from _pytest.tmpdir import tmppath_result_key

from grader.checking import fixtures, import_hook
from grader.course.modules import import_file
from grader.errors import GraderError

_KEPT_PLUGINS = {*essential_plugins, "python", "monkeypatch", "tmpdir", "recwarn", "assertion"}


class CheckFile(pytest.Module):
    def _getobj(self) -> ModuleType:
        import_hook.rewrite_exercises()
        try:
            return import_file(self.path)
        except GraderError as error:
            raise self.CollectError(str(error)) from error


class _Errors:
    def __init__(self) -> None:
        self.found: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.found.append(f"{report.nodeid}:\n{report.longreprtext}")


class CollectedTests:
    """The tests of these files, in order, with no terminal, capture or third-party plugin."""

    def __init__(self, root: Path, files: Sequence[Path]) -> None:
        arguments = [f"-pno:{name}" for name in default_plugins if name not in _KEPT_PLUGINS]
        arguments += ["--disable-plugin-autoload", "--assert=plain", "--import-mode=importlib"]
        arguments += ["-c", str(Path(__file__).with_name("pytest.ini"))]
        arguments += [f"--rootdir={root}", f"--confcutdir={root}", str(root)]
        self.config = get_config(arguments)
        errors = _Errors()
        for each in (fixtures, errors):
            self.config.pluginmanager.register(each)
        self.config.parse(arguments, addopts=False)
        self._session = pytest.Session.from_config(self.config)
        self.config._do_configure()
        self.config.hook.pytest_sessionstart(session=self._session)
        self.items: list[pytest.Function] = []
        for path in files:
            found = self._session.genitems(CheckFile.from_parent(self._session, path=path))
            self.items += [item for item in found if isinstance(item, pytest.Function)]
        if errors.found:
            raise GraderError("The course's checks do not load.\n" + "\n".join(errors.found))
        self._shortcuts = {item: _shortcut(item) for item in self.items}

    def run(self, item: pytest.Function) -> None:
        """Raises what the test raises. Every fixture is made anew for each run."""
        if shortcut := self._shortcuts[item]:
            return shortcut()
        item._initrequest()
        item.stash[tmppath_result_key] = {}  # tmp_path expects the runner to have left a report
        try:
            self._session._setupstate.setup(item)
            item.runtest()
        finally:
            self._session._setupstate.teardown_exact(None)

    def close(self) -> None:
        self.config._ensure_unconfigure()


def _shortcut(item: pytest.Function) -> Callable[[], None] | None:
    """A plain call, for a function that needs only our fixtures and its own parameters.

    pytest's set-up takes longer than most checks do.
    """
    needs, ours = item._fixtureinfo, fixtures.makers(item)
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    makers = {}
    for name in item.fixturenames:
        found = needs.name2fixturedefs.get(name)
        function = found[-1].func if found else None
        if function in ours:
            makers[name] = ours[function]
        elif function is not get_direct_param_fixture_func and name != "request":
            return None
    is_async = inspect.iscoroutinefunction(item.obj) or inspect.isasyncgenfunction(item.obj)
    if item.cls or is_async or {*makers, *parameters} != {*needs.argnames}:
        return None

    def call() -> None:
        item.obj(**parameters | {name: make() for name, make in makers.items()})

    return call
