"""The host that runs each submission in an instance of the WebAssembly component."""

from __future__ import annotations

import hashlib
import marshal
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.sandbox.child import scratch
from grader.sandbox.child.quotas import MAX_DESCRIPTORS, MAX_FILE_BYTES
from grader.sandbox.child.wire import Report, command, framed
from grader.sandbox.clock import Clock
from grader.sandbox.launch import list_material, make_folders
from grader.sandbox.link import BrokenLink, Link
from grader.sandbox.packages import ALWAYS
from grader.sandbox.records import LONG_CHAIN, OUT_OF_MEMORY, SandboxError, UnusableLibrary
from grader.sandbox.spawning import PipeLink
from grader.sandbox.wasm import cache
from grader.sandbox.wasm.layout import (
    DONE,
    ENDED_BY_CHAIN,
    ENDED_BY_MEMORY,
    FORK,
    REFUSED,
    REPORT,
    STANDARD_LIBRARY,
    START,
    STOP,
    UNUSABLE,
)

# This many seconds in the guest count as one. Its Python is 1.5 to 2.9 times slower than 3.11.
SLOWDOWN = 3
START_SECONDS, FORK_SECONDS = 120, 5
# About what a new process costs, so waiting longer for a busy guest would gain nothing.
STOP_SECONDS = 0.15
HOME = "/student-home"
CAUSES = {ENDED_BY_MEMORY: OUT_OF_MEMORY, ENDED_BY_CHAIN: LONG_CHAIN}


class GuestClock(Clock):
    def read(self) -> float:
        return super().read() / SLOWDOWN


class MachineLink(PipeLink):
    """The connection to a machine, which outlives its guests."""

    def clock(self) -> Clock:
        return GuestClock(self.pid)

    def _decode(self, message: bytearray) -> Report:
        if message[:1] != REPORT:
            self.cause = CAUSES.get(bytes(message))
            raise BrokenLink
        return super()._decode(message[1:])

    def order(self, order: bytes, seconds: float) -> tuple[bool, bytes]:
        """Whether it was carried out, and the guest's last words. A machine that is late is ended.

        Only the machine can say that it is done, so no earlier guest is running after that.
        """
        self.send(framed(order))
        self.cause = None
        clock, said = Clock(self.pid), b""
        with suppress(BrokenLink):
            while clock.read() < seconds:
                message = bytes(self.receive_bytes(0.02) or b"")
                if message in (DONE, REFUSED):
                    return message == DONE, said
                said = message[1:] or said
        self.end()
        return False, b""

    def interrupt(self) -> None:
        """A guest has no signals."""
        self.end()

    def close(self) -> None:
        """The next order forgets what the guest has done."""


class WasmHost:
    forks = interrupts = False
    restart_seconds = 0.02
    home = HOME

    def __init__(self, settings: dict[str, Any], material: Mapping[str, Path]) -> None:
        self._build, self.material = cache.built(), material
        self._settings: dict[str, Any] = settings | make_folders()
        self.scratch: str = self._settings["scratch"]
        self.drivers: frozenset[str] = frozenset()
        self._is_started = False
        self._link: MachineLink | None = self._boot()

    def _boot(self) -> MachineLink:
        folder = self._settings["folder"]
        Path(self.scratch).mkdir(0o700, parents=True, exist_ok=True)  # `close` removes it
        list_material(folder, self.material)
        self._files = scratch.Material(self._settings)
        folders, packages = self._packages()
        # Without a root, `os.makedirs` would try to make one, and fail.
        Path(folder, "root").mkdir(exist_ok=True)
        folders |= {
            "/": (str(Path(folder, "root")), ""),
            HOME: (self.scratch, "student"),
            "/python": (str(self._build / STANDARD_LIBRARY), ""),
            "/bytecode": (self._bytecode_folder(), "cache"),
        }
        machine: dict[str, Any] = {
            "boot": cache.boot_folders(),
            "build": str(self._build),
            "folders": folders,
        }
        machine |= {"scratch": folder, "descriptors": MAX_DESCRIPTORS, "file_bytes": MAX_FILE_BYTES}
        machine |= {"home": scratch.at_any_depth(self.scratch), "filled_at": scratch.FILLED_AT}
        machine["is_first"] = not self.drivers
        link = MachineLink("wasm.machine", machine)
        guest = {name: self._settings[name] for name in ("libraries", "preload", "helpers")}
        guest |= {"packages": packages, "scratch": HOME, "guard_accidents": False}
        link.send(command(guest | {"preload": [*guest["preload"], *ALWAYS]}) + command(guest))
        return link

    def _packages(self) -> tuple[dict[str, tuple[str, str]], dict[str, str]]:
        """The folders to grant, and each package's path inside. A lone file has to be copied."""
        modules = Path(self._settings["folder"], "modules")
        modules.mkdir(exist_ok=True)
        folders, paths = {"/modules": (str(modules), "")}, {}
        for name, path in self._settings["packages"].items():
            if Path(path).is_dir():
                paths[name] = f"/packages/{name}"
                folders[paths[name]] = path, ""
            else:
                paths[name] = f"/modules/{Path(shutil.copy2(path, modules)).name}"
        return folders, paths

    def _bytecode_folder(self) -> str:
        """One for each set of packages, since two courses may give a library the same name.

        A library goes by its content, as a bundle is unpacked in a new place each time.
        """
        digest = hashlib.sha256()
        for name, path in sorted(self._settings["packages"].items()):
            if name in self._settings["libraries"]:
                digest.update(b"".join(map(Path.read_bytes, sorted(Path(path).rglob("*.py")))))
            else:
                digest.update(os.fsencode(path))
        is_ours = os.access(self._build, os.W_OK)
        folder = Path(self._build if is_ours else self._settings["folder"], "bytecode")
        folder /= digest.hexdigest()[:12]
        for each in (folder.parent, folder):
            each.mkdir(0o755, exist_ok=True)
        return str(folder)

    def start(self) -> Link:
        self.stop()
        try:
            return self._start()
        except BrokenLink:
            self.close()
        try:
            return self._start()
        except BrokenLink:
            raise SandboxError(f"The sandbox did not start: {self.close()}") from None

    def _start(self) -> Link:
        if not self._link or not self._link.is_alive:
            self._build = cache.built()
            self._link = self._boot()
        self._files.restore()
        self._is_started, greeting = self._link.order(START, START_SECONDS)
        if not self._is_started:
            if UNUSABLE in self._link.complaint:
                cache.discard(self._build)
            raise BrokenLink
        drivers, complaint = marshal.loads(greeting)  # no student code has run yet
        if complaint:
            raise UnusableLibrary(
                f"The student library fails on WebAssembly ({complaint}). "
                "Grade this course on Linux or WSL, or add --allow-unconfined."
            )
        self.drivers = frozenset(drivers)
        return self._link

    def fork(self) -> Link:
        if not self._link or not self._link.order(FORK, FORK_SECONDS)[0]:
            raise BrokenLink
        return self._link

    def stop(self) -> None:
        if self._link and self._is_started:
            self._is_started = False
            self._link.order(STOP, STOP_SECONDS)
            self._files.restore()

    def close(self) -> str:
        link, self._link = self._link, None
        if link:
            link.end()
        with suppress(OSError):  # Windows may hold on to a dead process's folder for a moment
            scratch.remove(self._settings["folder"])
        return link.complaint if link else ""
