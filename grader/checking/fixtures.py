"""The fixtures that checks ask for: `student` and `rng`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from grader.checking.marks import HIDDEN_FILE
from grader.checking.student import Student


@dataclass(frozen=True)
class Candidate:
    """Whose work is being checked. `seed` joins the course's secret and the student's id."""

    student_for: Callable[[Path], Student]
    seed: str


CANDIDATE = pytest.StashKey[Candidate]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "check(points, personal): a test that earns points")


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Student:
    return request.config.stash[CANDIDATE].student_for(request.path.parent)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> Random:
    """Personal and secret in a hidden check. The same for everyone in a public one."""
    hidden = request.path.name == HIDDEN_FILE
    seed = request.config.stash[CANDIDATE].seed if hidden else ""
    return Random(
        f"{seed}\n{request.path.parent.name}\n{request.node.name}".encode(errors="replace")
    )
