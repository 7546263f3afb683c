"""Runs the long parts of a comparison in other processes, while this one carries on."""

from __future__ import annotations

import gc
import os
import pickle
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
# Each holds a copy of the class, and more would only wait for the process that feeds them.
_MOST_PROCESSES = 4
# The machine may allow no more processes, or have ended one for want of memory.
_REFUSED = (BrokenExecutor, OSError, NotImplementedError)


class Cores:
    """No process starts until there is a task for it. With none, this one does the work."""

    def __init__(self, processes: int = 0) -> None:
        self.processes = (
            0 if not processes or _would_import_from_here() else min(processes, _MOST_PROCESSES)
        )
        self._pool: Executor | None = None
        self._packed: dict[object, bytes] = {}

    def __enter__(self) -> Cores:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def start(self, task: Callable[[T], R], item: T) -> Callable[[], R]:
        """Returns what waits for `task(item)`. A process keeps its task from item to item."""
        future: Future[R] | None = None
        try:
            future = self._submit(task, item) if self.processes else None
        except _REFUSED:
            self.processes = 0

        def result() -> R:
            if future:
                with suppress(BrokenExecutor):
                    return future.result()
            return task(item)

        return result

    def _submit(self, task: Callable[[T], R], item: T) -> Future[R]:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.processes, get_context("spawn"), _prepare)
        if task not in self._packed:
            self._packed[task] = pickle.dumps(task)
        return self._pool.submit(_run, self._packed[task], item)


def _would_import_from_here() -> bool:
    """A new process looks in the current folder first, where `signal.py` may be a student's."""
    # Before Python 3.12, pickle also tries to import Jython's `org`.
    wanted = {*sys.stdlib_module_names, "org"}
    with suppress(OSError):
        return any(each.name in wanted for each in pkgutil.iter_modules([str(Path.cwd())]))
    return True


def collect_seldom() -> Callable[[], None]:
    """Comparing makes millions of objects and hardly a cycle. Returns what undoes this."""
    before = gc.get_threshold()
    gc.set_threshold(200_000)
    return lambda: gc.set_threshold(*before)


def _prepare() -> None:
    collect_seldom()
    # The parent hears Ctrl-C too, and ends its processes without a traceback from each.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _run(task: bytes, item: object) -> Any:
    return _unpacked(task)(item)
