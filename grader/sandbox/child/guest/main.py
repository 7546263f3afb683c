"""The child on WebAssembly. Its first command has the settings, its second the submission."""

from __future__ import annotations

import gc
import marshal
import os
import sys
from collections.abc import Callable
from typing import Any

import wit_world

from .. import imports, memory, scratch
from ..runner import Runner, prepare_interpreter, reseed
from ..wire import Channel, Report, encode_report
from . import standard_library, system, watchdog


class _Channel(Channel):
    def send(self, report: Report) -> None:
        self.write(encode_report(report))

    def write(self, data: bytes) -> None:
        wit_world.send(data.decode("latin-1"))


class WitWorld:
    """The export of sandbox.wit. It is made once, when the component is built."""

    def __init__(self) -> None:
        standard_library.keep()
        system.smooth_over()
        watchdog.end_endless_waits(self._time_is_up)
        prepare_interpreter()
        for name in ("msgspec", "wit_world", "wasm_memory"):  # the student's to take
            del sys.modules[name]
        sys.path[:] = [standard_library.SOURCES]
        sys.path_importer_cache.clear()
        sys.pycache_prefix = "/bytecode"
        gc.collect()
        gc.freeze()
        self._next: Callable[..., None] = self._prepare
        self._descriptors: set[int] = set()
        self._watched_seconds = self._skipped_seconds = 0.0

    def handle(self, command: str) -> bool:
        if parts := marshal.loads(command.encode("latin-1")):
            self._next(*parts)
        # An open file is held outside the memory, so a copy of that would not be enough.
        return not parts and system.open_descriptors() == self._descriptors

    def _prepare(self, settings: dict[str, Any]) -> None:
        channel, complaint = _Channel(-1, -1), ""
        drivers: dict[str, Any] = {}
        os.chdir(settings["scratch"])
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR"), settings["scratch"]))
        sys.dont_write_bytecode = False
        try:
            _, drivers = imports.prepare(settings)
        except Exception as error:
            complaint = f"{type(error).__name__}: {error}"
        sys.dont_write_bytecode = True
        self._runner = Runner(channel, drivers, settings)
        channel.write(marshal.dumps((list(drivers), complaint), 2))
        self._next = self._load

    def _load(
        self, steps: Any, modules: Any, file: str, files: dict[str, bytes], memory_mb: int
    ) -> None:
        scratch.write(files)
        wit_world.date_files()
        files.clear()
        self._descriptors = system.open_descriptors()
        gc.freeze()
        self._runner.load(steps, modules, file, memory.Memory(memory.held(), memory_mb))
        self._runner.memory.relax()
        reseed()
        gc.freeze()
        self._next = self._call

    def _call(self, *parts: Any) -> None:
        if len(parts) == 2:  # the next call is a repeat, which gets only a part of its time
            self._watched_seconds, self._skipped_seconds = parts
            return
        if self._watched_seconds:
            watchdog.watch(self._watched_seconds, self._time_is_up)
        self._runner.call(*parts)

    def _time_is_up(self) -> None:
        self._runner.started -= self._skipped_seconds  # or a little growth would count as fast
        self._runner.on_timeout(0, None)
