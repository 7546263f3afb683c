"""The grader's end of the channel to a process that runs student code."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

import msgspec

from grader.sandbox.child import plain
from grader.sandbox.child.wire import HEADER, Report, decode_report

MAX_REPORT_BYTES = 2 * plain.MAX_BYTES + 2**16


class BrokenLink(Exception):
    """The process has ended, or wrote something that is not a report."""


class Link(ABC):
    """The connection to one child process.

    No method blocks for longer than it is told to, whatever the other side does.
    """

    pid: int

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

    def receive(self, seconds: float) -> Report | None:
        """The next report, or None if it is not complete yet."""
        if report := self._take():
            return report
        data = self._read(seconds)
        if data == b"":
            raise BrokenLink
        self._received += data or b""
        return self._take()

    def _take(self) -> Report | None:
        if len(self._received) < HEADER:
            return None
        end = HEADER + int.from_bytes(self._received[:HEADER], "big")
        if end > MAX_REPORT_BYTES:
            raise BrokenLink
        if len(self._received) < end:
            return None
        data = self._received[HEADER:end]
        del self._received[:end]
        try:
            return decode_report(data)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise BrokenLink from error


class Host(Protocol):
    """Provides the processes for one submission at a time."""

    scratch: str
    material: Mapping[str, Path]
    # Without fork, every fresh process loads the submission again.
    forks: bool
    drivers: frozenset[str]

    def start(self) -> Link:
        """A process that has run no student code. It replaces the one before."""

    def fork(self) -> Link:
        """Gives a process for calls, in the state that loading left, or raises BrokenLink."""

    def stop(self) -> None:
        """Ends the submission's processes and deletes its files."""

    def close(self) -> str:
        """Ends everything, and gives whatever our own code wrote to its standard error."""
