"""The host for Linux: a warm process, a keeper for each submission, and its workers."""

from __future__ import annotations

import marshal
import os
import select
import signal
import socket
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.sandbox.child import scratch
from grader.sandbox.child.wire import DONE, HEADER, TAKEN
from grader.sandbox.clock import Clock
from grader.sandbox.launch import launch, list_material, make_folders
from grader.sandbox.link import BrokenLink, Link
from grader.sandbox.records import SandboxError

BOOT_SECONDS = 120
FORK_SECONDS = 2


class SocketLink(Link):
    def __init__(self, end: socket.socket, pid: int, group: int) -> None:
        super().__init__()
        self.socket, self.pid, self._group = end, pid, group
        self._unsent = memoryview(b"")
        self._poll = select.poll()
        self._poll.register(end, select.POLLIN)
        end.setblocking(False)

    def send(self, data: bytes) -> None:
        self._unsent = memoryview(data)
        self._write()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[self.socket.send(self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # reading will find the end of the stream
            self._unsent = memoryview(b"")
        self._poll.modify(self.socket, select.POLLIN | (select.POLLOUT if self._unsent else 0))

    def _read(self, seconds: float) -> bytes | None:
        if not self._poll.poll(seconds * 1000):
            return None
        if self._unsent:
            self._write()
        try:
            return self.socket.recv(2**16)
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def _signal(self, number: int) -> None:
        # A worker names its own id, so it might name any process.
        with suppress(OSError, OverflowError):
            if self.pid > 0 and os.getpgid(self.pid) == self._group:
                os.kill(self.pid, number)

    def interrupt(self) -> None:
        self._signal(signal.SIGXCPU)

    def close(self) -> None:
        self._signal(signal.SIGKILL)
        self.socket.close()


class ForkingHost:
    forks = interrupts = True
    restart_seconds = 0.02

    def __init__(self, settings: dict[str, Any], material: Mapping[str, Path]) -> None:
        self._settings, self.material = settings, material
        self._keeper: SocketLink | None = None
        self._boot()

    def _boot(self) -> None:
        folders = make_folders()
        self._folder = folders["folder"]
        self.scratch = self.home = folders["scratch"]
        list_material(self._folder, self.material)
        self.drivers: frozenset[str] = frozenset()
        self._greeted = False
        self._control, theirs = socket.socketpair()
        self._control.settimeout(BOOT_SECONDS)
        with theirs:
            self._process = launch(
                "child.warm",
                self._settings | folders | {"control": theirs.fileno()},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )

    def start(self) -> Link:
        self.stop()
        try:
            self._keeper = self._accept()
        except (OSError, EOFError):
            self.close()
            self._boot()
            try:
                self._keeper = self._accept()
            except (OSError, EOFError) as error:
                raise SandboxError(f"The sandbox did not start: {self.close() or error}") from error
        return self._keeper

    def _accept(self) -> SocketLink:
        if self._process.poll() is not None:
            raise EOFError
        if not self._greeted:
            size = int.from_bytes(self._read(HEADER), "big")
            # From the warm process, which runs no student code.
            self.drivers = frozenset(marshal.loads(self._read(size)))
            self._greeted = True
        data, descriptors, _, _ = socket.recv_fds(self._control, 4, 1)
        if not descriptors:
            raise EOFError
        os.set_inheritable(descriptors[0], False)
        with suppress(OSError):  # loading will find the keeper gone
            self._control.send(TAKEN)
        pid = int.from_bytes(data, "big")
        return SocketLink(socket.socket(fileno=descriptors[0]), pid, pid)

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (chunk := self._control.recv(size - len(data))):
                raise EOFError
            data += chunk
        return data

    def fork(self) -> Link:
        if not (keeper := self._keeper):
            raise BrokenLink
        ours, theirs = socket.socketpair()
        worker = SocketLink(ours, 0, keeper.pid)
        try:
            with theirs:
                socket.send_fds(keeper.socket, [b"f"], [theirs.fileno()])
            clock = Clock(keeper.pid)
            while not (report := worker.receive(0.1)):
                if clock.read() > FORK_SECONDS:
                    raise BrokenLink
            if report.kind != "forked":
                raise BrokenLink
        except (OSError, BrokenLink) as error:
            worker.close()
            raise BrokenLink from error
        worker.pid = report.number
        return worker

    def stop(self) -> None:
        if keeper := self._keeper:
            self._keeper = None
            # The warm process does this too, unless it has died.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(keeper.pid, signal.SIGKILL)
            keeper.socket.close()
            with suppress(OSError):
                self._control.send(DONE)

    def close(self) -> str:
        self.stop()
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        self._control.close()
        if self._process.stderr is None or self._process.stderr.closed:
            return ""
        try:
            complaint = self._process.communicate(timeout=BOOT_SECONDS / 4)[1]
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
            self._process.stderr.close()
            complaint = b"the warm process did not end"
        scratch.remove(self._folder)
        return complaint.decode(errors="replace").strip()
