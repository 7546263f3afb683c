"""Ends a watched call that runs on or waits for ever, so that the notebook stays usable."""

from __future__ import annotations

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from types import FrameType
from typing import Any

# A search that copies its path at each step needs memory as the square of their number.
MOST = {"steps": 10_000, "lines": 1_000_000, "seconds": 8}
_AGAIN_SECONDS = 0.02


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Limits:
    """Counts steps and lines, so that a loop always stops at one place. A clock ends a wait."""

    def __init__(self, lines_run: int) -> None:
        self.reached = ""
        self._lines = lines_run
        # Not an Event: `Stopped` can land anywhere in the call, and would leave its lock held.
        self._is_due = False

    def count_line(self) -> None:
        self._lines += 1
        self.enforce("lines", self._lines)

    def enforce(self, limit: str, used: int) -> None:
        if used > MOST[limit]:
            self.reached = self.reached or limit
            raise Stopped

    @contextmanager
    def timing(self, call: Callable[[], object]) -> Iterator[None]:
        """Once the time is up, raises `Stopped` in whatever `call` is running, again and again."""
        alarms, is_over = count(), threading.Event()

        def ring() -> None:
            end = time.monotonic() + MOST["seconds"]
            while not is_over.wait(_AGAIN_SECONDS):
                if self._is_due:
                    _wake_main_thread()
                elif self.reached or time.monotonic() > end:
                    self._is_due = True

        def on_alarm(_signal: int, frame: FrameType | None) -> None:
            if not self._is_due:
                raise KeyboardInterrupt
            inside = []
            while frame and frame.f_code is not call.__code__:
                inside.append(frame)
                frame = frame.f_back
            if frame and inside:
                self.reached = self.reached or "seconds"
                # A bare `except:` catches it, so the handler's first line must raise it again.
                # That works once, as it ends tracing, so each frame takes its turn.
                turn = next(alarms) % len(inside)
                sys.settrace(lambda *_call: None)
                for depth, each in enumerate(inside):
                    each.f_trace = _stop_at_a_line if depth == turn else None
                raise Stopped

        if threading.current_thread() is not threading.main_thread():
            yield
            return
        # Windows has no alarm signal, and only this one ends a sleep there.
        handler = signal.signal(signal.SIGINT, on_alarm)
        clock = threading.Thread(target=ring, daemon=True)
        clock.start()
        try:
            yield
        finally:
            self._is_due = True
            is_over.set()
            clock.join()
            signal.signal(signal.SIGINT, handler or signal.SIG_DFL)


def _wake_main_thread() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _stop_at_a_line(_frame: FrameType, event: str, _argument: object) -> Any:
    if event == "line":
        raise Stopped
