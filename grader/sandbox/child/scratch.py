"""The one folder that student code may write in."""

from __future__ import annotations

import errno
import marshal
import os
from contextlib import suppress
from typing import Any

# The date of what `fill` leaves, so that any later writing shows. Zip files need one after 1980.
FILLED_AT = 1_000_000_000
MATERIAL_LIST = "material"
_CHUNK_BYTES = 2**18
_BAD_NAME = {
    *(errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ),
    *(errno.ENOENT, errno.EEXIST, errno.ENOTDIR, errno.EISDIR),
    *([errno.EACCES] if os.name == "nt" else []),
}


def at_any_depth(folder: str) -> str:
    """Without this prefix, Windows may not find a path of more than 260 characters."""
    if os.name == "nt" and not folder.startswith("\\\\"):
        return f"\\\\?\\{os.path.abspath(folder)}"
    return folder


class Material:
    """The course's files in the scratch folder. One is copied again only if it has been changed."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._scratch, self._owner = settings["scratch"], settings["uid"]
        self._sources: dict[str, str] = {}
        if os.path.exists(listing := os.path.join(settings["folder"], MATERIAL_LIST)):
            with open(listing, "rb") as file:
                self._sources = marshal.load(file)
            os.unlink(listing)
        paths = (name.split("/") for name in self._sources)
        self._folders = {"/".join(parts[:end]) for parts in paths for end in range(1, len(parts))}

    def restore(self) -> None:
        """Leaves these files in the scratch folder as the course has them, and nothing else."""
        kept = self._clear("")
        for name in sorted({*self._folders, *self._sources} - kept):
            path = os.path.join(self._scratch, name)
            if name in self._folders:
                os.mkdir(path)
            else:
                with open(self._sources[name], "rb") as source, open(path, "xb") as copy:
                    while chunk := source.read(_CHUNK_BYTES):
                        copy.write(chunk)
            if self._owner:
                os.chown(path, self._owner, self._owner)

    def _clear(self, prefix: str) -> set[str]:
        """Deletes all but the folders and the unchanged files, and gives the names of those."""
        kept: set[str] = set()
        for entry in list(os.scandir(at_any_depth(os.path.join(self._scratch, prefix)))):
            name, is_folder = prefix + entry.name, entry.is_dir(follow_symlinks=False)
            if is_folder and name in self._folders:
                kept |= {name, *self._clear(f"{name}/")}
            elif is_folder:
                os.chmod(entry.path, 0o700)
                remove(entry.path)
            elif name in self._sources and _is_a_copy(entry, self._sources[name]):
                kept.add(name)
            else:
                os.unlink(entry.path)
        return kept


def _is_a_copy(entry: os.DirEntry[str], source: str) -> bool:
    """Compares the content, since a write through a memory map may leave the date as it was."""
    if not entry.is_file(follow_symlinks=False):
        return False
    with open(entry.path, "rb") as copy, open(source, "rb") as original:
        while (chunk := original.read(_CHUNK_BYTES)) == copy.read(_CHUNK_BYTES):
            if not chunk:
                return True
    return False


def fill(files: dict[str, bytes]) -> None:
    write(files)
    for folder, _, names in os.walk(os.getcwd()):
        for name in (*names, ""):
            os.utime(os.path.join(folder, name), (FILLED_AT, FILLED_AT))


def write(files: dict[str, bytes]) -> None:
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


def _empty(folder: str) -> None:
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
        _empty(at_any_depth(folder))
        os.rmdir(folder)
