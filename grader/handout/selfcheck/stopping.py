"""Ends a watched call that runs on or waits for ever, so that the notebook stays usable."""

from __future__ import annotations

import signal
import sys
import threading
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
        self._has_clock = (
            hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        )

    def count_line(self) -> None:
        self._lines += 1
        self.enforce("lines", self._lines)

    def enforce(self, limit: str, used: int) -> None:
        if used > MOST[limit]:
            self.reached = self.reached or limit
            if self._has_clock:
                signal.setitimer(signal.ITIMER_REAL, _AGAIN_SECONDS, _AGAIN_SECONDS)
            raise Stopped

    @contextmanager
    def timing(self, call: Callable[[], object]) -> Iterator[None]:
        """Once the time is up, raises `Stopped` in whatever `call` is running, again and again."""
        alarms = count()

        def on_alarm(_signal: int, frame: FrameType | None) -> None:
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

        if not self._has_clock:
            yield
            return
        handler = signal.signal(signal.SIGALRM, on_alarm)
        timer = signal.setitimer(signal.ITIMER_REAL, MOST["seconds"], _AGAIN_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


def _stop_at_a_line(_frame: FrameType, event: str, _argument: object) -> Any:
    if event == "line":
        raise Stopped
