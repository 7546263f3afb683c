"""Standard streams for student code: surplus prints are dropped, and nobody types."""

from __future__ import annotations

import builtins
import io
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from .prints import IS_HEARD

MAX_PRINTED = 2**19  # bytes, past which a print may be skipped
KEPT = 2000  # bytes at each end
GAP = "\n[…]\n".encode()


class Sink(io.RawIOBase):
    def __init__(self) -> None:
        self.head = self.tail = b""
        self.size = 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """A student who closes or rewraps sys.stdout can still print."""

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        room = KEPT - len(self.head)
        self.head += bytes(data[:room])
        self.tail = (self.tail + bytes(data[room:][-KEPT:]))[-KEPT:]
        self.size += len(data)
        return len(data)


class Keyboard(io.TextIOBase):
    def __init__(self, asked: Callable[..., Any]) -> None:
        self.read = self.readline = asked  # type: ignore[method-assign]
        self.buffer = self


class Streams:
    def __init__(self, asked: Callable[..., Any]) -> None:
        self.sink = Sink()
        self.keyboard = Keyboard(asked)
        self.text = self._wrap()
        self.skipped = False
        write = builtins.print

        @wraps(write)
        def print(*values: Any, **options: Any) -> None:
            if options.get("file") not in (None, self.text) or self.is_heard(print):
                write(*values, **options)

        self.print = print
        vars(builtins).update({"print": print, IS_HEARD: self.is_heard})

    def is_heard(self, printer: object) -> bool:
        """A name such as `print` may stand for the student's own function, which must run."""
        if self.sink.size < MAX_PRINTED or not sys.stdout is sys.stderr is self.text:
            return True
        is_ours = (
            printer is self.print
            or getattr(printer, "__self__", None) is self.text
            or getattr(printer, "__module__", None) == "pprint"
        )
        self.skipped |= is_ours
        return not is_ours

    def _wrap(self) -> io.TextIOWrapper:
        # No BufferedWriter: its lock would be held when an interrupt reports.
        sink: Any = self.sink
        return io.TextIOWrapper(sink, "utf-8", "replace", newline="\n")

    def install(self) -> None:
        sys.stdout = sys.stderr = self.text
        sys.stdin = self.keyboard

    def take(self) -> str:
        """What was printed since the last time, without its middle if it is long."""
        sink = self.sink
        try:
            self.text.flush()
        except ValueError:  # detached by the student
            self.text = self._wrap()
        if not sink.size:
            return ""
        gap = GAP if sink.size > 2 * KEPT else b""
        printed = sink.head + gap + sink.tail + (GAP if self.skipped else b"")
        sink.head, sink.tail, sink.size, self.skipped = b"", b"", 0, False
        return printed.decode(errors="replace")
