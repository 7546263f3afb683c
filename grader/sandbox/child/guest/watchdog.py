"""Stops a call in good time, and says where it was.

A guest has no signals, and watching slows it. So only a call that is repeated, after it has run out
of time, is watched.
"""

from __future__ import annotations

import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

_TOOL = 4  # an id that Python leaves free


def end_endless_waits(time_is_up: Callable[[], None]) -> None:
    """With no other thread, a wait such as an empty queue's is for ever. WASI would crash on it."""
    wait = threading.Condition.wait

    def wait_or_give_up(condition: threading.Condition, timeout: float | None = None) -> bool:
        if timeout is None:
            time_is_up()
        return wait(condition, timeout)

    threading.Condition.wait = wait_or_give_up  # type: ignore[assignment, method-assign]
    vars(queue)["SimpleQueue"] = vars(queue)["_PySimpleQueue"]  # which waits in that way


def watch(seconds: float, time_is_up: Callable[[], None]) -> None:
    monitoring: Any = vars(sys)["monitoring"]
    now, sleep = time.monotonic, time.sleep
    deadline = now() + seconds

    def look(*event: object) -> None:
        if now() > deadline:
            monitoring.set_events(_TOOL, 0)
            time_is_up()

    def sleep_briefly(length: float) -> None:
        sleep(min(length, seconds))
        look()

    time.sleep = sleep_briefly  # type: ignore[assignment]
    monitoring.use_tool_id(_TOOL, "grader")
    for event in (monitoring.events.JUMP, monitoring.events.PY_START):
        monitoring.register_callback(_TOOL, event, look)
    monitoring.set_events(_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)
