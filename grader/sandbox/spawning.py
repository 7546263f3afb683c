"""The unconfined host off Linux, where each fresh process has to load the submission again."""

from __future__ import annotations

import marshal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, cast

from grader.sandbox.child import scratch
from grader.sandbox.child.memory import MEGABYTE, RESERVE_MB
from grader.sandbox.child.wire import RawFault, Report, command
from grader.sandbox.launch import launch, list_material, make_folders
from grader.sandbox.link import BrokenLink, Link
from grader.sandbox.records import OUT_OF_MEMORY, SandboxError

LIMITS_ITS_OWN_MEMORY = sys.platform == "linux"
# Pieces of 64 kB. Past that, a process that floods its channel has to wait.
MOST_UNREAD = 256


class PipeLink(Link):
    """Windows cannot poll a pipe, so a thread serves each direction."""

    def __init__(self, module: str, settings: dict[str, Any]) -> None:
        super().__init__()
        pipe = subprocess.PIPE
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`end` closes it)
        process = launch(module, settings, stdin=pipe, stdout=pipe, stderr=self._errors)
        self._process, self.pid = cast(Any, process), process.pid
        self.complaint = ""
        self._incoming: SimpleQueue[bytes] = SimpleQueue()
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        for pump in (self._pump_in, self._pump_out):
            threading.Thread(target=pump, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return not self._errors.closed

    def _pump_in(self) -> None:
        with suppress(OSError), self._process.stdout as pipe:
            while data := pipe.read1(2**16):
                self._incoming.put(data)
                while self._incoming.qsize() > MOST_UNREAD and self.is_alive:
                    time.sleep(0.001)
        self._incoming.put(b"")

    def _pump_out(self) -> None:
        with suppress(OSError), self._process.stdin as pipe:
            while data := self._outgoing.get():
                pipe.write(data)
                pipe.flush()

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    def _read(self, seconds: float) -> bytes | None:
        try:
            return self._incoming.get(timeout=seconds) if self.is_alive else b""
        except Empty:
            return None

    def interrupt(self) -> None:
        self.send(command())

    def close(self) -> None:
        self.end()

    def end(self) -> None:
        """Ends the process, and keeps what our own code wrote to its standard error."""
        if self.is_alive:
            self._outgoing.put(b"")
            self._process.kill()
            self._process.wait()
            with self._errors as errors:
                errors.seek(0)
                self.complaint = errors.read().decode(errors="replace").strip()


class MeteredLink(PipeLink):
    """Bounds memory off Linux, so that a runaway loop spares the laptop.

    It watches from outside, since no thread inside runs while `list(range(10**10))` does.
    """

    def __init__(self, module: str, settings: dict[str, Any]) -> None:
        super().__init__(module, settings)
        self._most: int | None = None

    def allow_memory(self, megabytes: int) -> None:
        self._most = self._held() + megabytes * MEGABYTE

    def _held(self) -> int:
        import psutil

        with suppress(psutil.Error, OSError):
            return psutil.Process(self.pid).memory_info().rss
        return 0

    def _read(self, seconds: float) -> bytes | None:
        data = super()._read(seconds)
        if data is None and self._most and (held := self._held()):
            self.cause = OUT_OF_MEMORY if held > self._most else None
            if held > self._most + 3 * RESERVE_MB * MEGABYTE:
                self.end()
            elif self.cause:
                self.interrupt()  # so that it can say where it was
        return data

    def _decode(self, message: bytearray) -> Report:
        report = super()._decode(message)
        if self.cause and report.fault and report.fault.kind == "timeout":
            report.fault = RawFault("memory", "MemoryError", "", report.fault.frames)
        return report


class SpawningHost:
    forks, interrupts = False, True
    restart_seconds = 0.25

    def __init__(self, settings: dict[str, Any], material: Mapping[str, Path]) -> None:
        self._settings, self.material = settings | make_folders(), material
        self.scratch: str = self._settings["scratch"]
        self.home = self.scratch
        self.drivers: frozenset[str] = frozenset()
        self._link: PipeLink | None = None
        self._used = False

    def start(self) -> Link:
        self.stop()
        Path(self.scratch).mkdir(0o700, parents=True, exist_ok=True)  # `close` removes it
        list_material(self._settings["folder"], self.material)
        kind = PipeLink if LIMITS_ITS_OWN_MEMORY else MeteredLink
        self._link = link = kind("child.spawned", self._settings)
        self._used = False
        try:
            while not (greeting := link.receive_bytes(0.1)):
                pass
        except BrokenLink:
            self.close()
            raise SandboxError(f"The sandbox did not start: {link.complaint}") from None
        self.drivers = frozenset(marshal.loads(greeting))  # no student code has run yet
        return link

    def fork(self) -> Link:
        if self._used or not self._link:
            raise BrokenLink
        self._used = True
        return self._link

    def stop(self) -> None:
        if self._link:
            self._link.close()
            self._link = None

    def close(self) -> str:
        self.stop()
        with suppress(OSError):  # Windows may hold on to a dead process's folder for a moment
            scratch.remove(self._settings["folder"])
        return ""
