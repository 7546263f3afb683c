"""Tells whether a fault is the student's doing, or comes of a machine that is short of something.

Student code can raise anything, so the fault only says which resource to examine.
"""

from __future__ import annotations

import errno
import mmap
import sys
import threading
from contextlib import suppress
from pathlib import Path

from grader.sandbox.child.memory import MEGABYTE, held
from grader.sandbox.child.quotas import MAX_DESCRIPTORS, MAX_FILE_BYTES, MAX_TASKS
from grader.sandbox.records import Fault, SandboxError


class Shortages:
    """Examines the machine after a fault. It counts memory kills from the time it is made."""

    def __init__(self) -> None:
        self._kills = _memory_kills()

    def rule_out(self, fault: Fault, memory_mb: int) -> None:
        """Raises SandboxError if the machine may be to blame."""
        if lacking := self._lacking(fault, memory_mb):
            raise SandboxError(f"This machine cannot give student code the {lacking} it is due.")

    def _lacking(self, fault: Fault, memory_mb: int) -> str:
        if fault.kind == "crash" and _memory_kills() > self._kills:
            return "memory"
        if fault.kind == "memory" and not _has_memory(memory_mb * MEGABYTE):
            return "memory"
        if is_about_threads(fault) and not _can_start_threads():
            return "threads"
        if _names(fault, errno.EMFILE) and _is_capped("RLIMIT_NOFILE", MAX_DESCRIPTORS):
            return "open files"
        if _names(fault, errno.ENFILE):  # no limit of ours gives this one
            used, _, most = map(int, _read("/proc/sys/fs/file-nr").split() or (0, 0, sys.maxsize))
            return "open files" if most - used < MAX_DESCRIPTORS else ""
        if _names(fault, errno.EFBIG) and _is_capped("RLIMIT_FSIZE", MAX_FILE_BYTES):
            return "size of files"
        return ""


def is_about_threads(fault: Fault) -> bool:
    return fault.text == "can't start new thread"


def _names(fault: Fault, number: int) -> bool:
    return fault.text.startswith(f"[Errno {number}]")


def _read(path: str) -> str:
    with suppress(FileNotFoundError, PermissionError):
        return Path(path).read_text(encoding="ascii") if sys.platform == "linux" else ""
    return ""


def _memory_kills() -> int:
    """How many processes Linux has ended for want of memory, in a container or outside."""
    count = _read("/proc/vmstat").partition("\noom_kill ")[2].partition("\n")[0]
    return int(count or 0)


def _is_capped(name: str, needed: int) -> bool:
    """Whether the grader was itself started under a lower limit than the one it promises."""
    if sys.platform == "win32":
        return False
    import resource

    most = resource.getrlimit(getattr(resource, name))[1]
    return most != resource.RLIM_INFINITY and most < needed


def _has_memory(needed: int) -> bool:
    """Windows ends no process for want of memory. It refuses to promise more than it has."""
    if sys.platform == "linux":
        return not _is_capped("RLIMIT_AS", held() + needed)
    try:
        mmap.mmap(-1, needed).close()  # never touched, so it costs nothing
    except (OSError, OverflowError):
        return False
    return True


def _can_start_threads() -> bool:
    done = threading.Event()
    started = []
    try:
        for _ in range(MAX_TASKS):
            thread = threading.Thread(target=done.wait)
            thread.start()
            started.append(thread)
    except RuntimeError:
        return False
    finally:
        done.set()
        for thread in started:
            thread.join()
    return True
