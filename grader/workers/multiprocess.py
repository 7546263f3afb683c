"""Pools of fresh processes, for long work other than grading a job."""

from __future__ import annotations

import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
R = TypeVar("R")
# Windows cannot wait for more at once.
_MOST_PROCESSES = 61
_interrupted = False


def can_start_here() -> bool:
    """A new process looks in the current folder first, where `signal.py` may be a student's."""
    # Before Python 3.12, pickle also tries to import Jython's `org`.
    wanted = {*sys.stdlib_module_names, "org"}
    with suppress(OSError):
        return not any(each.name in wanted for each in pkgutil.iter_modules([str(Path.cwd())]))
    return False


def process_pool(size: int, prepare: Callable[[], object] | None = None) -> Executor:
    """Its processes end with this one. Ask `can_start_here` first."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(min(size, _MOST_PROCESSES), get_context("spawn"), _start, (prepare,))


def until_interrupted(task: Callable[[T], R], item: T) -> R:
    """In a pool's process: Ctrl-C ends this task in good order, and those that are queued."""
    signal.signal(signal.SIGINT, _interrupt)
    try:
        if _interrupted:
            raise KeyboardInterrupt
        return task(item)
    finally:
        signal.signal(signal.SIGINT, _note_interruption)


def _start(prepare: Callable[[], object] | None) -> None:
    # The parent hears Ctrl-C too, and ends its processes without a traceback from each.
    signal.signal(signal.SIGINT, _note_interruption)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _note_interruption(_number: int, _frame: object) -> None:
    global _interrupted
    _interrupted = True


def _interrupt(number: int, frame: object) -> None:
    _note_interruption(number, frame)
    raise KeyboardInterrupt


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
