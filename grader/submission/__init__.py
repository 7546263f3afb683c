"""Reads a notebook, module, zip or folder into a program, without running any of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.submission.program import (
    OWN_PYTHON,
    BrokenStatement,
    Program,
    Prose,
    Statement,
    Submission,
    Unreadable,
    Version,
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
    "Version",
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
    python: Version = OWN_PYTHON,
) -> Submission:
    """Read a file or folder. No file of the student's replaces a module named in `reserved`.

    `material` has the course's files, by their paths from the student's work. The student's copies
    of them are left out, except for a module that they have edited. `python` is the newest version
    that can run the program. Any later syntax is an error.
    """
    # Imported late: the sandbox imports this package for its records alone.
    from grader.submission import reading

    return reading.read_submission(path, wanted, reserved, material or {}, python)


def read_bytes(
    name: str,
    data: bytes,
    wanted: Sequence[Wanted],
    reserved: Collection[str] = COURSE_MODULES,
    material: Mapping[str, Path] | None = None,
    python: Version = OWN_PYTHON,
) -> Submission:
    """Read a notebook, module or zip that is already in memory."""
    from grader.submission import reading

    return reading.read_bytes(name, data, wanted, reserved, material or {}, python)


def read_cells(
    cells: Sequence[str], wanted: Sequence[Wanted], file: str, python: Version = OWN_PYTHON
) -> Submission:
    """Read the sources of code cells as if they were a notebook named `file`."""
    from grader.submission import reading

    return reading.read_cells(cells, wanted, file, COURSE_MODULES, python)
