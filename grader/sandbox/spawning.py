"""The host for systems without fork, where each fresh process has to load the submission again."""

from __future__ import annotations

import marshal
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import Any, cast

from grader.sandbox.child import scratch
from grader.sandbox.child.wire import HEADER, command
from grader.sandbox.launch import launch, list_material, make_folders
from grader.sandbox.link import BrokenLink, Link
from grader.sandbox.records import SandboxError


class PipeLink(Link):
    """Windows cannot poll a pipe, so a thread serves each direction."""

    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__()
        pipe = subprocess.PIPE
        # Not a pipe, whose end never comes while a virtual environment's launcher holds it.
        with tempfile.TemporaryFile() as errors:
            process = launch("spawned", settings, stdin=pipe, stdout=pipe, stderr=errors)
            self._process, self.pid = cast(Any, process), process.pid
            size = int.from_bytes(self._process.stdout.read(HEADER), "big")
            errors.seek(0)
            complaint = errors.read()
        self._incoming: Queue[bytes] = Queue()
        self._outgoing: Queue[bytes] = Queue()
        # No student code has run yet.
        self.drivers = frozenset(marshal.loads(self._process.stdout.read(size)) if size else ())
        for pump in (self._pump_in, self._pump_out):
            threading.Thread(target=pump, daemon=True).start()
        if not size:
            self.close()
            raise SandboxError(f"The sandbox did not start: {complaint.decode(errors='replace')}")

    def _pump_in(self) -> None:
        with suppress(OSError), self._process.stdout as pipe:
            while data := pipe.read1(2**16):
                self._incoming.put(data)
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
            return self._incoming.get(timeout=seconds)
        except Empty:
            return None

    def interrupt(self) -> None:
        self.send(command())

    def close(self) -> None:
        self._outgoing.put(b"")
        self._process.kill()
        self._process.wait()


class SpawningHost:
    forks = False

    def __init__(self, settings: dict[str, Any], material: Mapping[str, Path]) -> None:
        self._settings, self.material = settings | make_folders(), material
        self.scratch: str = self._settings["scratch"]
        self.drivers: frozenset[str] = frozenset()
        self._link: PipeLink | None = None
        self._used = False

    def start(self) -> Link:
        self.stop()
        Path(self.scratch).mkdir(0o700, parents=True, exist_ok=True)  # `close` removes it
        list_material(self._settings["folder"], self.material)
        self._link, self._used = PipeLink(self._settings), False
        self.drivers = self._link.drivers
        return self._link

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
