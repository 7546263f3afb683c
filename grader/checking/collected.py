"""Collect checks once and run them for many submissions.

pytest has no public way to do this, so every use of its private interfaces is in this file.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

import pytest
from _pytest.config import default_plugins, essential_plugins, get_config

from grader.course.modules import import_file
from grader.errors import GraderError

_KEPT_PLUGINS = {*essential_plugins, "python", "monkeypatch", "tmpdir", "recwarn", "assertion"}


class CheckFile(pytest.Module):
    def _getobj(self) -> ModuleType:
        return import_file(self.path)


class _Errors:
    def __init__(self) -> None:
        self.found: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.found.append(f"{report.nodeid}:\n{report.longreprtext}")


class Collected:
    """The tests of these files, in order, with no terminal, capture or third-party plugin."""

    def __init__(self, root: Path, files: Sequence[Path], plugin: object) -> None:
        arguments = [f"-pno:{name}" for name in default_plugins if name not in _KEPT_PLUGINS]
        arguments += ["--disable-plugin-autoload", "--assert=plain", "--import-mode=importlib"]
        arguments += ["-c", str(Path(__file__).with_name("pytest.ini"))]
        arguments += [f"--rootdir={root}", f"--confcutdir={root}", str(root)]
        self.config = get_config(arguments)
        errors = _Errors()
        for each in (plugin, errors):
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

    def run(self, item: pytest.Function) -> None:
        """Raises what the test raises. Every fixture is made anew for each run."""
        item._initrequest()
        try:
            self._session._setupstate.setup(item)
            item.runtest()
        finally:
            self._session._setupstate.teardown_exact(None)

    def close(self) -> None:
        self.config._ensure_unconfigure()
