"""One loaded submission, and the calls made to it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from grader.sandbox.child import plain
from grader.sandbox.child.wire import Report, command, pack_arguments
from grader.sandbox.clock import Clock
from grader.sandbox.levels import Level
from grader.sandbox.link import BrokenLink, Host, Link
from grader.sandbox.listing import Listing, tidy
from grader.sandbox.loading import GRACE_SECONDS, TICK_SECONDS, Loader
from grader.sandbox.records import (
    DISK_FULL,
    Fault,
    Limits,
    Opaque,
    Reply,
    Request,
    SandboxError,
    Skipped,
)
from grader.sandbox.shortages import is_about_threads
from grader.sandbox.traces import read_trace
from grader.submission.program import Program

# For a worker that has stopped the student's code and is encoding a long record.
ENCODING_SECONDS = 2.0
# The share of its time for which a call is repeated, to see where it is stuck.
REPEATED_FOR = 0.1
# A repeat has to load the program again, which is not worth more than this.
QUICK_LOADING_SECONDS = 1.0
# An answer may be as large as its question, and a driver's record larger than the answer.
ITEMS_AN_ARGUMENT_BYTE, RECORD_FACTOR = 2, 3


class Session:
    """A loaded submission that checks can call.

    Calls share one process, and so the student's globals, until `reset` or a fatal fault. `skipped`
    lists the top-level statements that did not finish. `waited` holds those that ran late, once a
    name that they needed had been defined. `isolation`, `python` and `libraries` are its level's.
    """

    def __init__(
        self,
        host: Host,
        level: Level,
        program: Program,
        limits: Limits,
        release: Callable[[Host], None],
    ) -> None:
        self.isolation, self.python, self.libraries = level.name, level.python, level.libraries
        self._host, self._release, self._limits = host, release, limits
        self._listing = Listing(program)
        self._loader = Loader(host, self._listing, limits)
        self._memory_mb = limits.memory_mb
        self._worker: Link | None = None
        self._calls = 0
        self._closed = self._ends_after_loading = False
        self.loading_seconds = self._loader.load(self._memory_mb)
        self._clock = Clock(0)
        self._reloading_seconds = 0.0
        self._next_disk_check = monotonic() + TICK_SECONDS
        self.skipped = [
            Skipped(self._listing.statements[number], fault)
            for number, fault in sorted(self._loader.faults.items())
        ]
        late = self._loader.lacked_a_name - self._loader.faults.keys()
        self.waited = frozenset(self._listing.statements[number] for number in late)

    @property
    def scratch(self) -> str:
        return self._host.scratch

    @property
    def pid(self) -> int | None:
        """Of the process that answered the last call, if it is still there."""
        return self._worker.pid if self._worker else None

    def __enter__(self) -> Session:
        return self

    def __exit__(self, kind: object, *exception: object) -> None:
        try:
            if kind is None and not self._closed:
                self._loader.disk.try_writing()
        finally:
            self.close()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.reset()
            self._host.stop()
            self._release(self._host)

    def reset(self) -> None:
        """The next call finds the program as loading left it."""
        if self._worker:
            self._worker.close()
            self._worker = None

    def forget_calls(self, surely: bool = False) -> None:
        """Like `reset`, but the files that calls wrote go too. That takes loading again.

        With `surely`, it loads again in any case, which also clears memory that forks share.
        """
        self.reset()
        if surely or self._loader.calls_wrote_files():
            self._unload()
            self._loader.load(self._memory_mb)

    def call(self, request: Request, limits: Limits) -> Reply:
        """Raises SandboxError if the machine may have failed the student's code."""
        arguments = self._pack(request)
        items = limits.items + ITEMS_AN_ARGUMENT_BYTE * len(arguments[1])
        most = min(items, plain.MAX_ITEMS), min(RECORD_FACTOR * items, plain.MAX_ITEMS)
        self._calls += 1
        call = request.names, request.driver, arguments
        message = command(self._calls, *call, limits.memory_mb, most, request.is_traced)
        if limits.memory_mb > self._memory_mb:  # a process cannot raise its own ceiling
            self._memory_mb = limits.memory_mb
            self._unload()
        self._reloading_seconds = 0.0
        outcome, seconds = self._exchange(message, limits.seconds)
        if outcome == Fault("timeout") and not self._host.interrupts:
            outcome = self._where_it_hangs(message, limits.seconds) or outcome
        reply = Reply(fault=outcome) if isinstance(outcome, Fault) else self._reply(outcome, most)
        # Files outlive a restart, so they could bring a hidden input into a variable.
        if request.is_traced and not (
            isinstance(outcome, Fault) or self._loader.calls_wrote_files()
        ):
            trace = read_trace(outcome.trace, self._listing, self._host.home)
            reply = replace(reply, trace=replace(trace, record=reply.record))
        # Its own threads would count against the machine.
        if (
            isinstance(outcome, Fault)
            or outcome.last
            or (reply.fault and is_about_threads(reply.fault))
        ):
            self.reset()
        self._loader.disk.require_room()
        if reply.fault:
            self._loader.shortages.rule_out(reply.fault, limits.memory_mb)
        if outcome is DISK_FULL:  # at once, so that the time is charged to the call that filled it
            self._reload()
        return replace(reply, seconds=seconds + self._reloading_seconds)

    def _exchange(self, message: bytes, seconds: float) -> tuple[Report | Fault, float]:
        if not self._worker:
            if not (worker := self._fork()):
                return Fault("crash"), 0.0
            self._worker, self._clock = worker, worker.clock()
        self._clock.restart()
        try:
            self._worker.send(message)
            outcome = self._await(self._worker, seconds)
        except BrokenLink:
            outcome = Fault("crash")
        except BaseException:
            self.reset()
            raise
        if isinstance(outcome, Fault):
            outcome = self._worker.cause or outcome
        return outcome, self._clock.read()

    def _where_it_hangs(self, message: bytes, seconds: float) -> Report | None:
        """Repeats a call that ran out of time, and has the child stop it early."""
        self.reset()
        if self.loading_seconds > QUICK_LOADING_SECONDS:
            return None
        brief = REPEATED_FOR * seconds
        outcome, _ = self._exchange(command(brief, seconds - brief) + message, 3 * brief)
        return outcome if isinstance(outcome, Report) and outcome.last and outcome.fault else None

    def _pack(self, request: Request) -> tuple[bool, bytes]:
        if self._closed:
            raise SandboxError("The session is closed.")
        if request.driver and request.driver not in self._host.drivers:
            raise SandboxError(f"The student library has no driver {request.driver}.")
        if not request.driver and len(request.names) != 1:
            raise SandboxError("A request without a driver takes exactly one name.")
        try:
            return pack_arguments(request.arguments)
        except plain.Unsendable as error:
            raise SandboxError(f"The arguments cannot be sent: {error}.") from error

    def _unload(self) -> None:
        self.reset()
        self._host.stop()

    def _reload(self) -> None:
        seconds = self._loader.load(self._memory_mb)
        if self._host.forks:  # otherwise it is routine, and not the student's doing
            self._reloading_seconds += seconds

    def _fork(self) -> Link | None:
        """None if the program, once loaded, ends or blocks the process that holds it."""
        if self._ends_after_loading:
            return None
        for attempt in range(3):
            if attempt == 2:
                self._require_forking()
            if attempt:
                self._reload()
            with suppress(BrokenLink):
                return self._host.fork()
        self._loader.shortages.rule_out(Fault("crash"), self._memory_mb)
        self._ends_after_loading = True
        return None

    def _require_forking(self) -> None:
        """If even an empty program gets no process, the machine has none to give."""
        Loader(self._host, Listing(Program(())), self._limits).load(self._memory_mb)
        try:
            self._host.fork().close()
        except BrokenLink as error:
            raise SandboxError("This machine cannot start a process for student code.") from error

    def _await(self, worker: Link, seconds: float) -> Report | Fault:
        clock = self._clock
        next_tick = monotonic() + TICK_SECONDS
        interrupted = busy = False
        while True:
            try:
                report = worker.receive(TICK_SECONDS)
            except BrokenLink:
                return Fault("timeout" if interrupted else "crash")
            now = monotonic()
            if now >= self._next_disk_check:
                disk = self._loader.disk
                disk.require_room()
                if disk.overflows():
                    return DISK_FULL
                self._next_disk_check = monotonic() + TICK_SECONDS  # many files are slow to count
            if report:
                if report.number != self._calls or (busy and report.kind != "reply"):
                    raise BrokenLink
                if report.kind == "reply":
                    return report
                busy, seconds = True, clock.read() + ENCODING_SECONDS
            elif now >= next_tick:
                next_tick = now + TICK_SECONDS
                if (used := clock.read()) > seconds:
                    if interrupted or busy:
                        return Fault("timeout")
                    worker.interrupt()
                    interrupted, seconds = True, used + GRACE_SECONDS

    def _reply(self, report: Report, most: tuple[int, int]) -> Reply:
        folder = self._host.home
        fault = self._listing.fault(report.fault, folder) if report.fault else None
        try:
            value, items = plain.loads_with_size(report.value, Opaque, most[0])
            record, noted = plain.loads_with_size(report.record, Opaque, most[1])
            if type(record) is not list:
                raise plain.Unsendable("the record is not a list")
        except plain.Unsendable as error:
            value, record, fault = None, [], fault or Fault("unsendable", text=str(error))
            items = noted = 0
        printed = tidy(report.printed, folder)
        return Reply(value, record, fault, printed, report.cpu_seconds, items=items + noted)
