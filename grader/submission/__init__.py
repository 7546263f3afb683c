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
    from collections.abc import Collection, Mapping, Sequence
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
    path: Path,
    wanted: Sequence[Wanted],
    reserved: Collection[str] = COURSE_MODULES,
    material: Mapping[str, Path] | None = None,
) -> Submission:
    """Read a file or folder. No file of the student's replaces a module named in `reserved`.

    `material` has the course's files, by their paths from the student's work. The student's copies
    of them are left out, except for a module that they have edited.
    """
    # Imported late: the sandbox imports this package for its records alone.
    from grader.submission import reading

    return reading.read_submission(path, wanted, reserved, material or {})


def read_bytes(
    name: str,
    data: bytes,
    wanted: Sequence[Wanted],
    reserved: Collection[str] = COURSE_MODULES,
    material: Mapping[str, Path] | None = None,
) -> Submission:
    """Read a notebook, module or zip that is already in memory."""
    from grader.submission import reading

    return reading.read_bytes(name, data, wanted, reserved, material or {})


def read_cells(cells: Sequence[str], wanted: Sequence[Wanted], file: str) -> Submission:
    """Read the sources of code cells as if they were a notebook named `file`."""
    from grader.submission import reading

    return reading.read_cells(cells, wanted, file, COURSE_MODULES)
