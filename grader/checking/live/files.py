"""Lets a test that was written on any system use the same files as the student's code."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import IO, Any

_LONGEST_PATH = 260


def open_as_in_sandbox(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    *rest: Any,
    **options: Any,
) -> IO[Any]:
    """`open` with the defaults of Linux. Windows has another encoding, and other line ends."""
    if "b" not in mode:
        encoding = encoding or "utf-8"
        newline = "\n" if newline is None and "r" not in mode else newline
    return open(file, mode, buffering, encoding, errors, newline, *rest, **options)  # noqa: PTH123


def with_slashes(argument: Any) -> Any:
    """On Windows, `os.path.join` names a file in a way that only Windows reads."""
    if type(argument) is str and "\\" in argument and len(argument) < _LONGEST_PATH:
        with suppress(OSError):
            if not (path := Path(argument)).anchor and path.exists():
                return path.as_posix()
    return argument
