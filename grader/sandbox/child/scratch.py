"""The one folder that student code may write in."""

from __future__ import annotations

import errno
import os
from contextlib import suppress

# The date of what `fill` leaves, so that any later writing shows. Zip files need one after 1980.
FILLED_AT = 1_000_000_000
_BAD_NAME = {
    *(errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ),
    *(errno.ENOENT, errno.EEXIST, errno.ENOTDIR, errno.EISDIR),
    *([errno.EACCES] if os.name == "nt" else []),
}


def fill(files: dict[str, bytes]) -> None:
    """Writes the student's data files under the current folder. An error of the disk is raised."""
    here = os.getcwd()
    for name, content in files.items():
        # A name that this system cannot hold is a missing file, as on any other machine.
        try:
            if (path := os.path.abspath(name)).startswith(here + os.sep):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(content)
        except ValueError:
            pass
        except OSError as error:
            if error.errno not in _BAD_NAME:
                raise
    for folder, _, names in os.walk(here):
        for name in (*names, ""):
            os.utime(os.path.join(folder, name), (FILLED_AT, FILLED_AT))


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
