"""Runs the long parts of a comparison in other processes, while this one carries on."""

from __future__ import annotations

import gc
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from grader.workers.multiprocess import can_start_here, process_pool

T = TypeVar("T")
R = TypeVar("R")
# Each holds a copy of the class, and more would only wait for the process that feeds them.
_MOST_PROCESSES = 4
# The machine may allow no more processes, or have ended one for want of memory.
_REFUSED = (BrokenExecutor, OSError, NotImplementedError)


class Cores:
    """No process starts until there is a task for it. With none, this one does the work."""

    def __init__(self, processes: int = 0) -> None:
        self.processes = min(processes, _MOST_PROCESSES) if processes and can_start_here() else 0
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
        if self._pool is None:
            self._pool = process_pool(self.processes, collect_seldom)
        if task not in self._packed:
            self._packed[task] = pickle.dumps(task)
        return self._pool.submit(_run, self._packed[task], item)


def collect_seldom() -> Callable[[], None]:
    """Comparing makes millions of objects and hardly a cycle. Returns what undoes this."""
    before = gc.get_threshold()
    gc.set_threshold(200_000)
    return lambda: gc.set_threshold(*before)


_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _run(task: bytes, item: object) -> Any:
    return _unpacked(task)(item)
