"""Loads a program and answers calls, in the process that student code runs in.

Nothing here is a defence: student code can undo all of it. It makes accidents well described.
"""

from __future__ import annotations
import __future__

import builtins
import os
import random
import sys
import warnings
from collections.abc import Callable
from os import _exit
from time import process_time
from types import FrameType, ModuleType
from typing import Any, NoReturn

from . import plain, prints
from .imports import HelperFinder
from .memory import Memory
from .streams import Streams
from .troubles import MAX_TEXT, frames_at, from_exception
from .wire import Channel, Report, Step, Trouble, unpack_arguments

RECURSION_LIMIT = 25_000
STACK_BYTES = 120 * 2**20
FUTURE_FLAGS = __future__.annotations.compiler_flag


class Interrupt(BaseException):
    """Ends a top-level statement."""


class Probe:
    """What a driver is given. See `Request`."""

    def __init__(self, runner: Runner) -> None:
        self.record: list[Any] = []
        self._runner = runner

    def stop(self, text: str) -> NoReturn:
        self._runner.abort("stopped", text=plain.printable(str(text)[:MAX_TEXT]))


def accommodate() -> None:
    """Makes the interpreter what student code expects. Done once, ahead of any submission."""
    # This package stays in use, but its name is the student's to take.
    for name in [name for name in sys.modules if name.partition(".")[0] == __package__]:
        del sys.modules[name]
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(RECURSION_LIMIT)
    # A higher limit would overflow the C stack, and a lower one is never needed.
    sys.setrecursionlimit = lambda limit: None
    sys.breakpointhook = lambda *arguments, **options: None
    vars(builtins).update(exit=sys.exit, quit=sys.exit, help=lambda *topic: None)
    warnings.filterwarnings("ignore", ".*(non-interactive|non-GUI backend)")


def reseed() -> None:
    random.seed(0)
    if generator := sys.modules.get("numpy.random"):
        generator.seed(0)


class Runner:
    def __init__(self, channel: Channel, drivers: dict[str, Callable[..., Any]]) -> None:
        self.channel, self.drivers = channel, drivers
        self.streams = Streams(lambda *_, **__: self.abort("input"))
        self.main = ModuleType("__main__")
        self.places: set[str] = set()
        self.memory = Memory(0, 0)
        self.number = -1  # of the statement or the call under way
        self.probe: Probe | None = None  # None while loading
        self.running = self.encoding = False
        self.started = 0.0
        self.most = 0, 0  # items in the value and in the record
        self.aborted: Trouble | None = None

    def load(
        self, steps: list[Step], modules: dict[str, list[Step]], file: str, memory: Memory
    ) -> None:
        self.memory = memory
        self.places = {step[1] for each in (steps, *modules.values()) for step in each}
        self.main.__file__ = os.path.abspath(file)
        sys.modules["__main__"] = self.main
        sys.argv = [file]
        if modules:
            helpers = HelperFinder(modules, lambda each: self.run(each, modules[each.__name__]))
            sys.meta_path.insert(0, helpers)
        os._exit = lambda status: self.abort("exit", "os._exit", str(status)[:20])
        builtins.input = self.streams.keyboard.read  # type: ignore[assignment]
        reseed()
        self.run(self.main, steps)
        memory.relax()
        self.channel.send(Report("loaded", printed=self.streams.take()))

    def run(self, module: ModuleType, steps: list[Step]) -> None:
        """Runs each statement, whatever became of those before it."""
        outer, was_running, flags = self.number, self.running, 0
        loading = self.probe is None
        for number, place, line, source in steps:
            if loading:
                self.begin(number)
            try:
                try:
                    self.running = True
                    code = prints.compiled("\n" * (line - 1) + source, place, flags)
                    flags |= code.co_flags & FUTURE_FLAGS
                    exec(code, vars(module))
                finally:
                    self.running = not loading
            except BaseException as error:
                if not loading:  # a helper first imported inside a call
                    continue
                self.memory.relax()
                self.aborted = self.aborted or from_exception(error, self.places)
            if self.aborted:
                self.channel.send(Report("skipped", number, self.aborted))
                self.aborted = None
        if loading and was_running:
            self.begin(outer)
        self.running = was_running

    def begin(self, number: int) -> None:
        self.running, self.number = False, number
        self.channel.send(Report("begin", number))
        self.streams.install()
        self.memory.restrict(self.memory.ceiling_mb)

    def call(
        self,
        number: int,
        names: tuple[str, ...],
        driver: str | None,
        packed: tuple[bool, bytes],
        memory_mb: int,
        most: tuple[int, int],
    ) -> None:
        self.number, self.probe, self.most = number, Probe(self), most
        arguments = unpack_arguments(*packed)
        self.streams.install()
        self.started = process_time()
        namespace = vars(self.main)
        for name in names:
            if name not in namespace:
                self.reply(None, Trouble("missing", text=name))
                return
        objects = [namespace[name] for name in names]
        self.memory.restrict(memory_mb)
        try:
            try:
                self.running = True
                if driver:
                    value = self.drivers[driver](self.probe, *objects, *(arguments or ()))
                else:
                    value = objects[0] if arguments is None else objects[0](*arguments)
            finally:
                self.running = False
                self.memory.relax()
        except BaseException as error:
            trouble = from_exception(error, self.places)
            self.reply(None, trouble, last=isinstance(error, MemoryError))
        else:
            self.reply(value, None)

    def reply(self, value: Any, trouble: Trouble | None, last: bool = False) -> None:
        seconds = process_time() - self.started
        record = self.probe.record if self.probe else []
        self.encoding = not last
        while True:
            try:
                data = [plain.dumps(each, most=n) for each, n in zip((value, record), self.most)]
                break
            except (plain.Unsendable, MemoryError, RecursionError, RuntimeError) as error:
                if trouble:  # the start of a record still tells what went wrong
                    record = record[: len(record) // 4]
                reason = str(error) if isinstance(error, plain.Unsendable) else plain.TOO_LARGE
                value, trouble = None, trouble or Trouble("unsendable", text=reason)
        self.encoding = False
        printed = self.streams.take()
        sent, noted = data
        self.channel.send(
            Report("reply", self.number, trouble, printed, seconds, sent, noted, last)
        )
        if last:
            _exit(0)

    def abort(self, kind: str, type_name: str = "", text: str = "") -> NoReturn:
        """Ends the statement or the call from inside the student's code."""
        _set_recursion_limit(RECURSION_LIMIT + 1000)
        self.memory.relax()
        trouble = Trouble(kind, type_name, text, frames_at(sys._getframe(), self.places))
        if self.probe is None and self.aborted is None:
            self.aborted = trouble
            raise Interrupt
        self.give_up(trouble)

    def give_up(self, trouble: Trouble) -> NoReturn:
        """Reports and ends the process, which no `except` can prevent."""
        self.running = False
        try:
            if self.probe is None:
                self.channel.send(
                    Report("skipped", self.number, self.aborted or trouble, last=True)
                )
            else:
                self.channel.send(Report("busy", self.number))
                if trouble.kind == "timeout" and self.memory.runs_away(
                    process_time() - self.started
                ):
                    trouble = Trouble("memory", "MemoryError", "", trouble.frames)
                self.reply(None, trouble, last=True)
        finally:
            _exit(0)

    def on_timeout(self, signal: int, frame: FrameType | None) -> None:
        if self.running:
            self.abort("timeout")
        elif self.encoding:
            self.encoding = False
            self.channel.send(Report("busy", self.number))


_set_recursion_limit = sys.setrecursionlimit
