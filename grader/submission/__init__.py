"""Reads a notebook, module, zip or folder into a program, without running any of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.submission.program import (
    BrokenStatement,
    Program,
    Prose,
    Statement,
    Submission,
    Unreadable,
    Wanted,
)

if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from pathlib import Path

__all__ = [
    "BrokenStatement",
    "Program",
    "Prose",
    "Statement",
    "Submission",
    "Unreadable",
    "Wanted",
    "read_bytes",
    "read_cells",
    "read_submission",
]

COURSE_MODULES = ("searchlab", "selfcheck", "grader", "exercises")


def read_submission(
    path: Path, wanted: Sequence[Wanted], reserved: Collection[str] = COURSE_MODULES
) -> Submission:
    """Read a file or folder. No file of the student's replaces a module named in `reserved`."""
    # Imported late: the sandbox imports this package for its records alone.
    from grader.submission import reading

    return reading.read_submission(path, wanted, reserved)


def read_bytes(
    name: str, data: bytes, wanted: Sequence[Wanted], reserved: Collection[str] = COURSE_MODULES
) -> Submission:
    """Read a notebook, module or zip that is already in memory."""
    from grader.submission import reading

    return reading.read_bytes(name, data, wanted, reserved)


def read_cells(cells: Sequence[str], wanted: Sequence[Wanted], file: str) -> Submission:
    """Read the sources of code cells as if they were a notebook named `file`."""
    from grader.submission import reading

    return reading.read_cells(cells, wanted, file, COURSE_MODULES)
