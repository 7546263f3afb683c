"""The process that holds Wasmtime. It gives each submission an instance of the component.

A guest reaches only what is granted here. One that will not stop is ended with this process.
"""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wasmtime import Store, WasiConfig, WasmtimeError
from wasmtime.component import Linker, ResourceAny

from .engine import STACK_BYTES, load_component, new_engine
from .instance import Instance
from .layout import (
    COMPILED,
    DONE,
    ENDED,
    ENDED_BY_CHAIN,
    ENDED_BY_MEMORY,
    FORK,
    REFUSED,
    REPORT,
    START,
    STOP,
)

HEADER = 4
OWN_DESCRIPTORS, OWN_STACK_BYTES = 16, 16 * 2**20

# As on Linux, deleting only seems to work: a deleted file that is still open would fill the disk
# unseen. And a date could hide a write, or carry a hidden input.
FILES = "wasi:filesystem/types@0.2.12"
INSTEAD = {
    **dict.fromkeys(("unlink-file-at", "remove-directory-at")),
    **dict.fromkeys(("rename-at", "link-at", "symlink-at"), "not-permitted"),
    **dict.fromkeys(("set-times", "set-times-at"), "not-permitted"),
}


class Machine:
    def __init__(self, settings: dict[str, Any], write: Callable[[bytes], None]) -> None:
        self._settings, self._write = settings, write
        self._engine = new_engine()
        self._component = load_component(self._engine, Path(settings["build"], COMPILED))
        self._guest: Instance | None = None
        if settings["is_first"]:
            self._fill_bytecode_cache()
        self._linker = self._new_linker(lambda report: write(REPORT + report.encode("latin-1")))
        # Under any other name than Wasmtime's own, there would be no clash and no effect.
        with suppress(WasmtimeError):
            self._replace_file_operations()
            raise ValueError(f"This release of Wasmtime has no {FILES}. Install the grader again.")
        self._linker.allow_shadowing = True
        self._replace_file_operations()

    def _replace_file_operations(self) -> None:
        with self._linker.root() as root, root.add_instance(FILES) as files:
            for name, error in INSTEAD.items():
                files.add_func(f"[method]descriptor.{name}", _always(error))

    def _fill_bytecode_cache(self) -> None:
        """Only this instance may write there, and it never sees a submission."""
        guest = self._new_guest(self._new_linker(lambda report: None), is_trusted=True)
        guest.handle(self._settings["caching"])
        guest.store.close()

    def _new_linker(self, send: Callable[[str], None]) -> Linker:
        linker = Linker(self._engine)
        linker.add_wasip2()
        with linker.root() as root:
            root.add_func("send", lambda _, report: send(report))
            root.add_func("limit-memory", self._limit_memory)
            root.add_func("date-files", self._date_files)
        return linker

    def _limit_memory(self, _: object, soft: int, hard: int) -> None:
        if self._guest:
            self._guest.limit_memory(soft, hard)

    def _date_files(self, _: object) -> None:
        if self._guest and not self._guest.has_dated_files:
            self._guest.has_dated_files = True
            home, date = self._settings["home"], self._settings["filled_at"]
            for folder, _folders, names in os.walk(home):
                for path in (folder, *(Path(folder, name) for name in names)):
                    os.utime(path, (date, date))

    def _new_guest(self, linker: Linker, is_trusted: bool = False) -> Instance:
        """It gets no network, no standard streams and nothing of the environment."""
        wasi, store = WasiConfig(), Store(self._engine)
        for inside, (outside, writer) in self._settings["folders"].items():
            wasi.preopen_dir(outside, inside, writer == ("cache" if is_trusted else "student"))
        store.set_wasi(wasi)
        return Instance(linker, self._component, store)

    def obey(self, message: bytes) -> None:
        is_order, ending = message in (START, FORK, STOP), ENDED
        try:
            is_done = self._carry_out(message)
        except WasmtimeError as error:
            is_done, ending = False, self._ending(str(error))
            self._stop()
        if is_order:
            self._write(DONE if is_done else REFUSED)
        elif not is_done:
            self._write(ending)

    def _ending(self, trap: str) -> bytes:
        if "!sbrk" in trap:
            return ENDED_BY_MEMORY
        # Python frees a chain of objects by a recursion whose depth it cannot see here.
        if self._guest and "call stack exhausted" in trap and "_Py_Dealloc" in trap:
            sys.path[:] = dict.fromkeys([*sys.path, *self._settings["boot"]])
            import psutil

            held = psutil.Process().memory_info().rss - STACK_BYTES
            return ENDED_BY_MEMORY if held > 0.9 * self._guest.limit else ENDED_BY_CHAIN
        return ENDED

    def _carry_out(self, message: bytes) -> bool:
        if message == STOP:
            self._stop()
        elif message == START:
            self._guest = self._new_guest(self._linker)
            self._guest.handle(self._settings["guest"])
        elif not self._guest:
            return False
        elif message == FORK:
            return self._guest.fork()
        else:
            self._guest.handle(message)
        return True

    def _stop(self) -> None:
        if self._guest:
            self._guest.store.close()
            self._guest = None


def _limit_files(settings: dict[str, Any]) -> None:
    """Windows has no such limits. There the grader's watch on the disk is all."""
    if sys.platform != "win32":
        import resource

        descriptors = settings["descriptors"] + len(settings["folders"]) + OWN_DESCRIPTORS
        for kind, most in (
            (resource.RLIMIT_NOFILE, descriptors),
            (resource.RLIMIT_FSIZE, settings["file_bytes"]),
            (resource.RLIMIT_CORE, 0),
        ):
            try:
                resource.setrlimit(kind, (most, most))
            except ValueError:
                sys.exit("The grader's own limits on files are too low: see `ulimit -n -f`.")


def _always(error: str | None) -> Callable[..., str | None]:
    def answer(store: Store, *arguments: object) -> str | None:
        for each in arguments:
            if isinstance(each, ResourceAny):
                each.drop(store)  # it was only lent
        return error

    return answer


def main(settings: dict[str, Any]) -> None:
    """The guest gets a thread with a deep stack. This one tidies up if the grader dies."""
    _limit_files(settings)
    threading.stack_size(STACK_BYTES + OWN_STACK_BYTES)
    threading.Thread(target=_serve, args=(settings,), daemon=True).start()
    os.chdir(os.pardir)  # Windows cannot delete a process's own folder
    _outlive(settings["grader"])
    import shutil

    shutil.rmtree(settings["scratch"], ignore_errors=True)
    os._exit(0)


def _outlive(grader: int) -> None:
    if sys.platform == "win32":
        import _winapi

        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, grader)
        _winapi.WaitForSingleObject(process, _winapi.INFINITE)
    else:
        while os.getppid() == grader:
            time.sleep(0.5)


def _serve(settings: dict[str, Any]) -> None:
    incoming, outgoing = sys.stdin.buffer, sys.stdout.buffer

    def write(message: bytes) -> None:
        with suppress(OSError):  # the grader has gone
            outgoing.write(len(message).to_bytes(HEADER, "big") + message)
            outgoing.flush()

    def read() -> bytes:
        return incoming.read(int.from_bytes(incoming.read(HEADER), "big"))

    try:
        machine = Machine(settings | {"caching": read(), "guest": read()}, write)
        while message := read():
            machine.obey(message)
    except BaseException as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
