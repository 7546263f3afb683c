"""Watches a scratch folder for code that writes too much, and for a disk that is full.

Student code can hide a failed write, and can fake one. So only the disk itself is believed.
"""

from __future__ import annotations

import errno
import os
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from grader.sandbox.child.quotas import MAX_BYTES, MAX_ENTRIES
from grader.sandbox.child.scratch import FILLED_AT, at_any_depth
from grader.sandbox.records import SandboxError

# With less than this, even a first write may have failed without leaving a trace.
LEAST_BYTES, LEAST_ENTRIES = 2**16, 8
LOOKS, LOOK_AGAIN_SECONDS = 5, 0.01


@dataclass
class _Use:
    size: int = 0
    allocated: int = 0
    entries: int = 0
    written: bool = False
    excessive: bool = False
    fingerprint: int = 0


class Disk:
    def __init__(self, folder: str, given: dict[str, int]) -> None:
        """`given` has the size of each file that the folder holds before any code runs."""
        self.folder = folder
        self._bytes = MAX_BYTES + sum(given.values())
        self._entries = MAX_ENTRIES + sum(name.count("/") + 1 for name in given)

    def overflows(self) -> bool:
        """Whether much more lies in the folder than the files it was given."""
        return self._measure().excessive

    def state(self) -> object:
        """Differs from an earlier one if a file has been written since."""
        use = self._measure()
        return use.fingerprint, use.excessive

    def require_room(self) -> None:
        """Raises if a write within the limits may have failed. It is quick where there is room."""
        # Code that is rewriting its files can make one look find room missing that is only moving.
        for _ in range(LOOKS):
            if not self._seems_short():
                return
            time.sleep(LOOK_AGAIN_SECONDS)
        raise self._full()

    def _seems_short(self) -> bool:
        size, entries = self._free()
        if size >= self._bytes and entries >= self._entries:
            return False
        use = self._measure()
        is_full = size < LEAST_BYTES or entries < LEAST_ENTRIES
        is_short = size + use.allocated < self._bytes or entries + use.entries < self._entries
        return is_short and (is_full or use.written)

    def try_writing(self) -> None:
        """A quota that is used up does not show as a lack of free space."""
        try:
            with tempfile.TemporaryFile(dir=Path(self.folder).parent) as file:
                file.write(bytes(LEAST_BYTES))
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            if not self.overflows():
                raise self._full() from error

    def _full(self) -> SandboxError:
        return SandboxError(
            f"The disk that holds {Path(self.folder).parents[1]} is full: student code needs "
            f"room for {self._bytes >> 20} MB in {self._entries} files. Free some space, or name "
            "another folder in TMPDIR, and try again."
        )

    def _free(self) -> tuple[int, int]:
        if sys.platform == "win32":
            from shutil import disk_usage

            return disk_usage(self.folder).free, sys.maxsize
        disk = os.statvfs(self.folder)
        # A file system without a limit gives a total of zero.
        size = disk.f_bavail * disk.f_frsize if disk.f_blocks else sys.maxsize
        return size, disk.f_favail if disk.f_files else sys.maxsize

    def _measure(self) -> _Use:
        use = _Use(written=Path(self.folder).stat().st_mtime != FILLED_AT)
        waiting = [at_any_depth(self.folder)]
        while waiting and not use.excessive:
            try:
                with os.scandir(waiting.pop()) as listing:
                    for entry in listing:
                        self._add(entry, use)
                        if use.excessive:
                            break
                        if entry.is_dir(follow_symlinks=False):
                            waiting.append(entry.path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except PermissionError:
                # Windows says this of a folder that is being deleted. Elsewhere it was closed.
                use.excessive = sys.platform != "win32"
            except OSError as error:
                # A folder too deep to be measured is the student's doing. No other is.
                if error.errno != errno.ENAMETOOLONG:
                    raise
                use.excessive = True
        return use

    def _add(self, entry: os.DirEntry[str], use: _Use) -> None:
        try:
            status = os.lstat(entry.path)  # on Windows, a listing is stale for an open file
        except FileNotFoundError:
            return
        except PermissionError:  # a file that is being deleted there
            status = entry.stat(follow_symlinks=False)
        use.entries += 1
        use.size += status.st_size
        use.allocated += 512 * getattr(status, "st_blocks", status.st_size // 512)
        use.written |= status.st_mtime != FILLED_AT
        # Code can set the first date back. The second is that of creation on Windows.
        dates = status.st_mtime_ns, status.st_ctime_ns
        use.fingerprint += hash((entry.path, status.st_size, dates))
        use.excessive = use.size > self._bytes or use.entries > self._entries
