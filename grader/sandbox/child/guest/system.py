"""Hides the ways in which this small system differs from the one that a student wrote on."""

from __future__ import annotations

import builtins
import io
import os
import signal
import sys
import time
from typing import Any

from .absent_modules import Finder


class _Nothing(io.RawIOBase):
    def readable(self) -> bool:
        return True

    writable = readable

    def readinto(self, buffer: Any) -> int:
        return 0

    def write(self, data: Any) -> int:
        return len(data)


def smooth_over() -> None:
    # Students use it for infinity, and a cost may well pass 32 bits.
    sys.maxsize = 2**63 - 1
    sys.meta_path.insert(0, Finder())
    vars(time).update(thread_time=time.process_time, thread_time_ns=time.process_time_ns)
    # Most alarms only guard against a hang. The grader holds code that waits for one in vain.
    vars(signal).update(alarm=lambda seconds: 0, setitimer=lambda *timer: (0.0, 0.0), ITIMER_REAL=0)
    open_file = io.open

    def open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if not isinstance(file, str | os.PathLike) or os.fspath(file) != os.devnull:
            return open_file(file, mode, *arguments, **options)
        nothing: Any = _Nothing()
        return nothing if "b" in mode else io.TextIOWrapper(nothing, "utf-8", "replace")

    builtins.open = io.open = open


def open_descriptors() -> set[int]:
    found = set()
    for descriptor in range(3, 128):
        try:
            os.fstat(descriptor)
        except OSError:
            continue
        found.add(descriptor)
    return found
