"""Builds the root folder that student code gets where there is no Landlock.

It holds hard links to the importable files, and nothing else.
"""

from __future__ import annotations

import ctypes
import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress


def build(paths: Iterable[str], root: str) -> None:
    """Makes each path appear at the same place under `root`."""
    mask = os.umask(0o022)
    for path in paths:
        if not os.path.isdir(path):
            _add(path, root)
        for folder, folders, files in os.walk(path):
            folders[:] = [name for name in folders if name != "tests" and "config-3" not in name]
            for name in files:
                if ".opt-" not in name:
                    _add(os.path.join(folder, name), root)
    os.umask(mask)


def _add(path: str, root: str) -> None:
    if not os.path.isfile(path) or os.path.exists(target := root + path):
        return
    os.makedirs(os.path.dirname(target), exist_ok=True)
    if path.endswith(".so"):
        # Loading it now brings in the system's libraries, which the tree then need not hold.
        with suppress(OSError):
            ctypes.CDLL(path)
    status = os.stat(path)
    if status.st_mode & (stat.S_IROTH | stat.S_IWOTH) == stat.S_IROTH:
        with suppress(OSError):  # as when the tree is on another file system
            os.link(os.path.realpath(path), target)
            return
    shutil.copyfile(path, target)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))  # keeps bytecode valid


def link_known_paths(root: str, scratch: str) -> None:
    """Makes the paths that the process already knows lead somewhere once `root` is its root."""
    with suppress(OSError):
        ctypes.CDLL("libgcc_s.so.1")  # threads need it in order to end
    inside = scratch.removeprefix(root)
    mask = os.umask(0o022)
    for link, target in ((scratch, inside), (os.devnull, inside + "/.null")):
        os.makedirs(os.path.dirname(root + link), exist_ok=True)
        os.symlink(target, root + link)
    os.umask(mask)
