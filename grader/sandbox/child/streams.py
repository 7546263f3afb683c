"""Standard streams for student code: prints are counted and trimmed, and nobody types."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from typing import Any

MAX_PRINTED = 20 * 2**20
KEPT = 2000  # bytes at each end


class Sink(io.RawIOBase):
    def __init__(self, overflow: Callable[[], None]) -> None:
        self.overflow = overflow
        self.head = self.tail = b""
        self.size = self.allowed = 0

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
        if self.size > self.allowed:
            self.overflow()
        return len(data)


class Keyboard(io.TextIOBase):
    def __init__(self, asked: Callable[..., Any]) -> None:
        self.read = self.readline = asked  # type: ignore[method-assign]
        self.buffer = self


class Streams:
    def __init__(self, overflow: Callable[[], None], asked: Callable[..., Any]) -> None:
        self.sink = Sink(overflow)
        self.keyboard = Keyboard(asked)
        self.text = self._wrap()

    def _wrap(self) -> io.TextIOWrapper:
        # No BufferedWriter: its lock would be held when an interrupt or an overflow reports.
        sink: Any = self.sink
        return io.TextIOWrapper(sink, "utf-8", "replace", newline="\n")

    def install(self) -> None:
        """Starts a fresh allowance."""
        self.sink.allowed = self.sink.size + MAX_PRINTED
        sys.stdout = sys.stderr = self.text
        sys.stdin = self.keyboard

    def take(self) -> str:
        """What was printed since the last time, without its middle if it is long."""
        sink = self.sink
        sink.allowed = sys.maxsize
        try:
            self.text.flush()
        except ValueError:  # detached by the student
            self.text = self._wrap()
        if not sink.size:
            return ""
        gap = "\n[…]\n".encode() if sink.size > 2 * KEPT else b""
        printed = sink.head + gap + sink.tail
        sink.head, sink.tail, sink.size = b"", b"", 0
        return printed.decode(errors="replace")
