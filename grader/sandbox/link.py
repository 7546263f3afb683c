"""The grader's end of the channel to a process that runs student code."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import msgspec

from grader.sandbox.child import plain
from grader.sandbox.child.wire import HEADER, Report, decode_report
from grader.sandbox.clock import Clock
from grader.sandbox.records import Fault

MAX_REPORT_BYTES = 2 * plain.MAX_BYTES + 2**16


class BrokenLink(Exception):
    """The process has ended, or wrote something that is not a report."""


class Link(ABC):
    """The connection to one child process.

    No method blocks for longer than it is told to, whatever the other side does.
    """

    pid: int
    # Why the process ended, where that is known from outside it.
    cause: Fault | None = None

    def __init__(self) -> None:
        self._received = bytearray()

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    def interrupt(self) -> None:
        """Tells the process that its time is up, so that it can say where it was."""

    @abstractmethod
    def close(self) -> None:
        """Ends the process."""

    @abstractmethod
    def _read(self, seconds: float) -> bytes | None:
        """None if nothing came in time, and no bytes at the end of the stream."""

    def allow_memory(self, megabytes: int) -> None:  # noqa: B027
        """Sets the limit, for a process that cannot set its own."""

    def clock(self) -> Clock:
        """Counts the process's time as its limits do."""
        return Clock(self.pid)

    def receive(self, seconds: float) -> Report | None:
        """The next report, or None if it is not complete yet."""
        message = self.receive_bytes(seconds)
        return None if message is None else self._decode(message)

    def receive_bytes(self, seconds: float) -> bytearray | None:
        if (message := self._take()) is not None:
            return message
        data = self._read(seconds)
        if data == b"":
            raise BrokenLink
        self._received += data or b""
        return self._take()

    def _take(self) -> bytearray | None:
        if len(self._received) < HEADER:
            return None
        end = HEADER + int.from_bytes(self._received[:HEADER], "big")
        if end > MAX_REPORT_BYTES:
            raise BrokenLink
        if len(self._received) < end:
            return None
        message = self._received[HEADER:end]
        del self._received[:end]
        return message

    def _decode(self, message: bytearray) -> Report:
        try:
            return decode_report(message)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise BrokenLink from error


class Host(Protocol):
    """Provides the processes for one submission at a time."""

    # The scratch folder, and what student code calls it.
    scratch: str
    home: str
    material: Mapping[str, Path]
    # Without fork, having to load the submission again is routine.
    forks: bool
    # Whether code that is out of time can be asked where it is.
    interrupts: bool
    # What starting again is counted as, while a submission loads.
    restart_seconds: float
    drivers: frozenset[str]

    def start(self) -> Link:
        """A process that has run no student code. It replaces the one before."""

    def fork(self) -> Link:
        """Gives a process for calls, in the state that loading left, or raises BrokenLink."""

    def stop(self) -> None:
        """Ends the submission's processes and deletes its files."""

    def close(self) -> str:
        """Ends everything, and gives whatever our own code wrote to its standard error."""
