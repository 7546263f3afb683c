"""The one folder that student code may write in."""

from __future__ import annotations

import os
from contextlib import suppress

MAX_FILE_BYTES = 16 * 2**20
MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 1000


def fill(files: dict[str, bytes]) -> None:
    """Writes the student's data files under the current folder."""
    here = os.getcwd() + os.sep
    for name, content in files.items():
        # A name that this system cannot hold is a missing file, as on any other machine.
        with suppress(OSError, ValueError):
            if (path := os.path.abspath(name)).startswith(here):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(content)


def overflows(folder: str, given: dict[str, bytes]) -> bool:
    """Whether much more lies in the folder than the files it was given."""
    room = MAX_BYTES + sum(map(len, given.values()))
    entries = MAX_ENTRIES + sum(name.count("/") + 1 for name in given)
    waiting = [folder]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                for entry in listing:
                    entries -= 1
                    room -= entry.stat(follow_symlinks=False).st_size
                    if entries < 0 or room < 0:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:  # closed or too deep to be measured
            return True
    return False


def empty(folder: str) -> None:
    """Unlike shutil.rmtree, copes with closed folders and any depth, by hoisting their content."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                    os.rename(inner.path, os.path.join(folder, os.urandom(8).hex()))
                else:
                    os.unlink(inner.path)
            os.rmdir(entry.path)


def remove(folder: str) -> None:
    with suppress(FileNotFoundError):
        empty(folder)
        os.rmdir(folder)
