"""Write a file whole or not at all."""

from __future__ import annotations

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# There a file that any program has open can be neither replaced nor deleted.
OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
# A virus scanner or OneDrive lets go within these. Excel does not.
SECONDS_BETWEEN_TRIES = (0.01, 0.05, 0.2, 0.5, 1.0)
_PRIVATE = 0o600


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` only once it is complete, with its mode.

    A private file is its owner's alone, from the moment it is made.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        if private:
            draft.touch(_PRIVATE)
        with draft.open("wb") as stream:
            with suppress(OSError):  # It may be new, or on a disk without modes.
                mode = _PRIVATE if private else stat.S_IMODE(path.stat().st_mode)
                draft.chmod(mode | stat.S_IWUSR)
            yield stream
        patiently(lambda: draft.replace(path))
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def write_output(path: Path, content: bytes, private: bool = False) -> None:
    """For a path that the user chose: a link is followed, and a pipe or a device is kept."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    with replacing(Path(os.path.realpath(path)) if path.is_symlink() else path, private) as stream:
        stream.write(content)


def update_file(path: Path, content: bytes) -> None:
    """A file that is right already is left alone, since somebody may have it open."""
    if content_of(path) != content:
        replace_file(path, content)


def remove_file(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def content_of(path: Path) -> bytes:
    """Empty if the file cannot be read."""
    with suppress(OSError):
        return path.read_bytes()
    return b""


def patiently(change: Callable[[], object]) -> None:
    for seconds in SECONDS_BETWEEN_TRIES if OPEN_FILES_ARE_LOCKED else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()
