"""Loads a program and answers calls, in the process that student code runs in.

Nothing here is a defence, since student code can undo all of it. It only describes faults well.
"""

from __future__ import annotations

import builtins
import os
import random
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from os import _exit
from time import process_time
from types import FrameType, ModuleType
from typing import Any, NoReturn

from . import accident_guard, plain, statements
from .faults import MAX_TEXT, frames_at, from_exception
from .memory import Memory
from .objects import DRIVER, Objects
from .revisions import Revisions
from .shell import Namespace, ZMQInteractiveShell
from .standins import STAND_INS, StandInFinder, display
from .streams import Streams
from .student_modules import StudentModuleFinder
from .tracer import Tracer
from .wire import Channel, RawFault, Report, Step, encode_report, unpack_arguments

RECURSION_LIMIT = 25_000
STACK_BYTES = 120 * 2**20


class Interrupt(BaseException):
    """Ends a top-level statement."""


class Probe:
    """What a driver is given. See `Request`."""

    def __init__(self, runner: Runner) -> None:
        self.record: list[Any] = []
        self._runner = runner

    def stop(self, text: str) -> NoReturn:
        self._runner.abort("stopped", text=plain.printable(str(text)[:MAX_TEXT]))


def prepare_interpreter() -> None:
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


def _threads() -> int:
    threading = sys.modules.get("threading")
    return threading.active_count() if threading else 1


def reseed() -> None:
    random.seed(0)
    if generator := sys.modules.get("numpy.random"):
        generator.seed(0)


class Runner:
    def __init__(
        self, channel: Channel, drivers: dict[str, Callable[..., Any]], settings: dict[str, Any]
    ) -> None:
        self.channel, self.drivers, self.settings = channel, drivers, settings
        self.streams = Streams(lambda *_, **__: self.abort("input"))
        self.revisions = Revisions(drivers, reseed, lambda mb: self.memory.allow_about(mb))
        self.steps: list[Step] = []
        self.last_step: Step | None = None
        libraries = {*settings["packages"], *STAND_INS}
        drivers[DRIVER] = Objects(libraries, lambda: self.steps).operate
        self.main = ModuleType("__main__")
        self.modules: dict[str, list[Step]] = {}
        self.places: set[str] = set()
        self.memory = Memory(0, 0)
        self.number = -1  # of the statement or the call under way
        self.probe: Probe | None = None  # None while loading
        self.depth = 0  # of statements that run files of statements
        self.running = self.encoding = False
        self.started = 0.0
        self.most = 0, 0  # items in the value and in the record
        self.aborted: RawFault | None = None
        self.tracer: Tracer | None = None
        self.trace = b""

    def load(self, steps: Any, modules: dict[str, Any], file: str, memory: Memory) -> None:
        self.memory = memory
        self.modules = {name: [*map(Step._make, each)] for name, each in modules.items()}
        self.steps = [Step._make(step) for each in (steps, *modules.values()) for step in each]
        self.places = {step.place for step in self.steps}
        self.main.__file__ = os.path.abspath(file)
        sys.modules["__main__"] = self.main
        sys.argv = [file]
        for name, path in self.settings["helpers"].items():
            self.settings["packages"].setdefault(name, os.path.abspath(path))
        libraries = {*self.settings["packages"], *STAND_INS}
        helpers = StudentModuleFinder(modules, libraries, self.run_file)
        self.shell = shell = ZMQInteractiveShell(vars(self.main), helpers, self.run_file)
        vars(builtins).update(display=display, get_ipython=lambda: shell, __IPYTHON__=True)
        sys.meta_path[:0] = [helpers, StandInFinder(self.settings["packages"], lambda: shell)]
        os._exit = lambda status: self.abort("exit", "os._exit", str(status)[:20])
        builtins.input = self.streams.keyboard.read  # type: ignore[assignment]
        if self.settings["guard_accidents"]:
            accident_guard.install(self.settings["scratch"])
        reseed()
        self.run([*map(Step._make, steps)], vars(self.main))
        self.close_figures(None)
        is_crowded = memory.is_crowded()
        self.streams.take()  # what loading printed is no part of the first call's output
        self.channel.send(Report("loaded", leaves_traces=is_crowded))

    def run_file(self, file: str, namespace: Namespace) -> None:
        if file not in self.modules:  # a script of the course's material
            with open(file, "rb") as script:
                exec(compile(script.read(), file, "exec", dont_inherit=True), namespace)
            return
        is_main = namespace.get("__name__") == "__main__"
        self.run([step for step in self.modules[file] if is_main or not step.guarded], namespace)

    def run(self, steps: list[Step], namespace: Namespace) -> None:
        """Runs each statement, whatever became of those before it."""
        outer, was_running = self.number, self.running
        if self.probe:  # a helper that is first imported inside a call, at that call's expense
            steps = [step for step in steps if not step.is_demo]
        statements.in_turn(steps, namespace, lambda step: self.attempt(step, namespace))
        if was_running and not self.probe:
            self.begin(outer)
        self.running = was_running

    def attempt(self, step: Step, namespace: Namespace) -> str | None:
        """None if the statement ran to its end. Otherwise the name that it lacked, if any."""
        loading, lacking, traces = self.probe is None, None, True
        is_outermost, threads = self.depth == 0, _threads()
        self.revisions.namespaces[step.place] = namespace
        if loading:
            self.begin(step.number)
        if loading and is_outermost:
            self.close_figures(step)
        try:
            try:
                self.running, self.depth = True, self.depth + 1
                value = statements.evaluate(step, namespace)
            finally:
                self.running, self.depth = not loading, self.depth - 1
            if step.output and is_outermost and loading:
                self.shell.keep_output(step.output, value)
            # A fork has none of them, so a pool that a demo has started would never answer.
            if loading and not step.is_plainly_needed and _threads() > threads:
                self.aborted = self.aborted or RawFault("timeout")
        except BaseException as error:
            lacking = (error.name or "") if type(error) is NameError else ""
            if loading and not self.aborted:
                self.memory.relax()
                self.aborted = from_exception(error, self.places)
                traces = statements.leaves_traces(step, error)
        if self.aborted:
            self.channel.send(Report("skipped", step.number, self.aborted, leaves_traces=traces))
            self.aborted = None
        return lacking

    def close_figures(self, coming: Step | None) -> None:
        """A kernel starts a new figure after `show` and after each cell."""
        before, self.last_step = self.last_step, coming
        if not before or not (pyplot := sys.modules.get("matplotlib.pyplot")):
            return
        leaves_cell = ", cell " in before.place and (not coming or coming.place != before.place)
        if leaves_cell or "show(" in before.source:
            with suppress(Exception):
                pyplot.close("all")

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
        is_traced: bool,
    ) -> None:
        self.number, self.probe, self.most, self.trace = number, Probe(self), most, b""
        arguments = unpack_arguments(*packed)
        self.streams.install()
        self.started = process_time()
        namespace = vars(self.main)
        for name in names:
            if name not in namespace:
                self.reply(None, RawFault("missing", text=name))
                return
        objects = [namespace[name] for name in names]
        self.memory.restrict(memory_mb)
        if is_traced:
            libraries = {*self.settings["packages"], *STAND_INS, __package__}
            self.tracer = Tracer(self.places, libraries, lambda: self.abort("stopped"))
            self.probe.record = self.tracer.record
            self.tracer.start()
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
            self.end_trace(error=error)
            fault = from_exception(error, self.places)
            self.reply(None, fault, last=isinstance(error, MemoryError))
        else:
            self.end_trace()
            self.reply(value, None)

    def end_trace(self, error: BaseException | None = None, at: FrameType | None = None) -> None:
        tracer, self.tracer = self.tracer, None
        if tracer:
            self.trace = encode_report(tracer.finish(error, at))

    def reply(self, value: Any, fault: RawFault | None, last: bool = False) -> None:
        seconds = process_time() - self.started
        record = self.probe.record if self.probe else []
        self.encoding = not last
        while True:
            try:
                data = [plain.dumps(each, most=n) for each, n in zip((value, record), self.most)]
                break
            except (plain.Unsendable, MemoryError, RecursionError, RuntimeError) as error:
                if fault:  # the start of a record still tells what went wrong
                    record = record[: len(record) // 4]
                reason = str(error) if isinstance(error, plain.Unsendable) else plain.TOO_LARGE
                value, fault = None, fault or RawFault("unsendable", text=reason)
        self.encoding = False
        printed = self.streams.take()
        sent, noted = data
        report = Report("reply", self.number, fault, printed, seconds, sent, noted, last)
        report.trace = self.trace
        self.channel.send(report)
        if last:
            _exit(0)

    def abort(self, kind: str, type_name: str = "", text: str = "") -> NoReturn:
        """Ends the statement or the call from inside the student's code."""
        _set_recursion_limit(RECURSION_LIMIT + 1000)
        self.memory.relax()
        fault = RawFault(kind, type_name, text, frames_at(sys._getframe(), self.places))
        if self.probe is None and self.aborted is None:
            self.aborted = fault
            raise Interrupt
        # Where the clock stops a run is a matter of chance, so that run has no trace.
        if kind != "timeout":
            self.end_trace(at=sys._getframe())
        self.give_up(fault)

    def give_up(self, fault: RawFault) -> NoReturn:
        """Reports and ends the process, which no `except` can prevent."""
        self.running = False
        try:
            if self.probe is None:
                self.channel.send(Report("skipped", self.number, self.aborted or fault, last=True))
            else:
                self.channel.send(Report("busy", self.number))
                if fault.kind == "timeout" and self.memory.runs_away(process_time() - self.started):
                    fault = RawFault("memory", "MemoryError", "", fault.frames)
                self.reply(None, fault, last=True)
        finally:
            _exit(0)

    def on_timeout(self, signal: int, frame: FrameType | None) -> None:
        if self.running:
            self.abort("timeout")
        elif self.encoding:
            self.encoding = False
            self.channel.send(Report("busy", self.number))


_set_recursion_limit = sys.setrecursionlimit
