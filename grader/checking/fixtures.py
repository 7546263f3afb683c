"""The fixtures that checks ask for: `student` and `rng`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from grader.checking.declaration import HIDDEN_FILE
from grader.checking.student import Student


@dataclass(frozen=True)
class CheckedWork:
    """The work that is being checked. `seed` joins the course's secret and the student's id."""

    student_for: Callable[[Path], Student]
    seed: str

    def student(self, item: pytest.Item) -> Student:
        return self.student_for(item.path.parent)

    def rng(self, item: pytest.Item) -> Random:
        seed = self.seed if item.path.name == HIDDEN_FILE else ""
        return Random(f"{seed}\n{item.path.parent.name}\n{item.name}".encode(errors="replace"))


CHECKED_WORK = pytest.StashKey[CheckedWork]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "check(points, personal): a test that earns points")


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Student:
    return request.config.stash[CHECKED_WORK].student(request.node)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> Random:
    """A generator seeded by the secret and the student, or in a public check the same for all."""
    return request.config.stash[CHECKED_WORK].rng(request.node)


def makers(item: pytest.Item) -> dict[object, Callable[[], object]]:
    """Each fixture of this module, and how to get its value without pytest."""
    stash = item.config.stash
    return {
        inspect.unwrap(student): lambda: stash[CHECKED_WORK].student(item),
        inspect.unwrap(rng): lambda: stash[CHECKED_WORK].rng(item),
    }
