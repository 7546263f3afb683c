"""One loaded submission, and the calls made to it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from grader.sandbox.child import plain, scratch
from grader.sandbox.child.wire import Report, command, pack_arguments
from grader.sandbox.clock import Clock
from grader.sandbox.link import Broken, Host, Link
from grader.sandbox.listing import Listing, tidy
from grader.sandbox.loading import DISK_FULL, GRACE_SECONDS, TICK_SECONDS, Loader
from grader.sandbox.records import Fault, Limits, Opaque, Reply, Request, SandboxError, Skipped
from grader.submission.program import Program

# For a worker that has stopped the student's code and is encoding a long record.
ENCODING_SECONDS = 5.0


class Session:
    """Calls share one process, and so the student's globals, until `reset` or a fatal fault."""

    def __init__(
        self, host: Host, program: Program, limits: Limits, release: Callable[[Host], None]
    ) -> None:
        self._host, self._release = host, release
        self._listing = Listing(program)
        self._loader = Loader(host, self._listing, limits)
        self._memory_mb = limits.memory_mb
        self._worker: Link | None = None
        self._calls = 0
        self._closed = False
        self._loader.load(self._memory_mb)
        self._next_disk_check = monotonic() + TICK_SECONDS
        self.printed = self._loader.printed
        self.skipped = [
            Skipped(self._listing.statements[number], fault)
            for number, fault in self._loader.faults.items()
        ]

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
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

    def call(self, request: Request, limits: Limits) -> Reply:
        message = self._command(request, limits)
        if limits.memory_mb > self._memory_mb:  # a process cannot raise its own ceiling
            self._memory_mb = limits.memory_mb
            self._unload()
        try:
            worker = self._worker = self._worker or self._fork()
            worker.send(message)
            outcome = self._await(worker, limits.seconds)
        except Broken:
            outcome = Fault("crash")
        except BaseException:
            self.reset()
            raise
        if isinstance(outcome, Fault):
            self.reset()
            return Reply(fault=outcome)
        if outcome.last:
            self.reset()
        return self._reply(outcome)

    def _command(self, request: Request, limits: Limits) -> bytes:
        if self._closed:
            raise SandboxError("The session is closed.")
        if request.driver and request.driver not in self._host.drivers:
            raise SandboxError(f"The student library has no driver {request.driver}.")
        if not request.driver and len(request.names) != 1:
            raise SandboxError("A request without a driver takes exactly one name.")
        try:
            arguments = pack_arguments(request.arguments)
        except plain.Unsendable as error:
            raise SandboxError(f"The arguments cannot be sent: {error}.") from error
        self._calls += 1
        return command(self._calls, request.names, request.driver, arguments, limits.memory_mb)

    def _unload(self) -> None:
        self.reset()
        self._host.stop()

    def _fork(self) -> Link:
        with suppress(Broken):
            return self._host.fork()
        self._loader.load(self._memory_mb)
        return self._host.fork()

    def _await(self, worker: Link, seconds: float) -> Report | Fault:
        clock = Clock(worker.pid)
        next_tick = monotonic() + TICK_SECONDS
        interrupted = busy = False
        while True:
            try:
                report = worker.receive(TICK_SECONDS)
            except Broken:
                return Fault("timeout" if interrupted else "crash")
            now = monotonic()
            if now >= self._next_disk_check:
                self._next_disk_check = now + TICK_SECONDS
                if scratch.overflows(self._host.scratch, self._listing.program.files):
                    self._unload()
                    return DISK_FULL
            if report:
                if report.number != self._calls or (busy and report.kind != "reply"):
                    raise Broken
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

    def _reply(self, report: Report) -> Reply:
        folder = self._host.scratch
        fault = self._listing.fault(report.trouble, folder) if report.trouble else None
        try:
            value, record = plain.loads(report.data, Opaque)
            if type(record) is not list:
                raise plain.Unsendable("the record is not a list")
        except (plain.Unsendable, TypeError, ValueError) as error:
            value, record, fault = None, [], fault or Fault("unsendable", text=str(error))
        return Reply(value, record, fault, tidy(report.printed, folder), report.cpu_seconds)
