"""Run the course's own searches without a sandbox, so that many can be judged quickly."""

from importlib import import_module
from types import SimpleNamespace

import pytest

from grader.checking.student import Outcome


class InProcess:
    """Stands for a student in the sandbox, so that the judges can be tried on many graphs."""

    def __init__(self, code):
        self.names = {}
        exec(code, self.names)

    def attempt(self, driver, name, *arguments):
        probe = SimpleNamespace(record=[], stop=pytest.fail)
        run = import_module(driver.removesuffix(":run")).run
        return Outcome(run(probe, self.names[name], *arguments), probe.record)

    def note(self, text):
        pass
