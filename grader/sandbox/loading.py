"""Loads a program, starting again without any statement that takes its process down."""

from __future__ import annotations

import re
from time import monotonic

from grader.sandbox.clock import Clock
from grader.sandbox.disk import Disk
from grader.sandbox.link import Broken, Host, Link
from grader.sandbox.listing import Listing, tidy
from grader.sandbox.records import Fault, Limits, SandboxError
from grader.sandbox.shortages import Shortages

TICK_SECONDS = 0.02
GRACE_SECONDS = 0.3
START_SECONDS = 20.0
# As multiples of the time limit. Once loading has taken HURRY, a statement gets only BRIEF, unless
# it is a definition. Past DEFINITIONS_ONLY nothing else runs, and past GIVE_UP nothing at all.
HURRY, BRIEF, DEFINITIONS_ONLY, GIVE_UP = 2, 0.05, 4, 8
RESTART_SECONDS = 0.02

DEFINITION = re.compile(r"(def|class|import|from|async)\b|@|[\w, ]+(:[^=]+)?=[^(]*$|\w+ *= *lambda")
DISK_FULL = Fault("disk")


class Loader:
    """Remembers what went wrong, so that loading again does not wait for it again."""

    def __init__(self, host: Host, listing: Listing, limits: Limits) -> None:
        self._host, self._listing, self._seconds = host, listing, limits.seconds
        self.faults: dict[int, Fault] = {}
        self.printed = ""
        self._left_out: set[int] = set()
        self._spent = 0.0
        self._disk = Disk(host.scratch, listing.program.files)
        self.shortages = Shortages()

    @property
    def disk(self) -> Disk:
        """A host that starts again has another folder."""
        if self._disk.folder != self._host.scratch:
            self._disk = Disk(self._host.scratch, self._listing.program.files)
        return self._disk

    def load(self, memory_mb: int) -> float:
        """Gives the seconds that it took."""
        self._spent = 0.0
        false_starts = 0
        while True:
            link = self._host.start()
            link.send(self._listing.command(self._left_out, memory_mb))
            known = len(self.faults)
            try:
                loaded = self._follow(link)
            except Broken:
                loaded = False
                if (false_starts := false_starts + 1) > 2:
                    self.disk.require_room()
                    raise SandboxError(f"The sandbox failed: {self._host.close()}") from None
            else:
                self.disk.require_room()
                self.disk.try_writing()
            for fault in list(self.faults.values())[known:]:
                self.shortages.rule_out(fault, memory_mb)
            if loaded:
                break
            self._spent += RESTART_SECONDS
            self._cut_short()
        self._left_out |= {n for n, fault in self.faults.items() if fault.kind == "timeout"}
        return self._spent

    def _cut_short(self) -> None:
        if self._spent <= DEFINITIONS_ONLY * self._seconds:
            return
        hopeless = self._spent > GIVE_UP * self._seconds
        for number, statement in enumerate(self._listing.statements):
            if hopeless or not DEFINITION.match(statement.source):
                self._leave_out(number, Fault("timeout"))

    def _leave_out(self, number: int, fault: Fault) -> None:
        self.faults.setdefault(number, fault)
        self._left_out.add(number)

    def _allowance(self, number: int) -> float:
        source = self._listing.statements[number].source
        if self._spent > HURRY * self._seconds and not DEFINITION.match(source):
            return self._seconds * BRIEF
        return self._seconds

    def _follow(self, link: Link) -> bool:
        """Whether loading reached its end. Raises Broken if it failed before any student code."""
        count = len(self._listing.statements)
        clock, disk = Clock(link.pid), self.disk
        current: int | None = None
        now = began = 0.0
        interrupted = False
        next_tick = monotonic() + TICK_SECONDS
        # Forged reports must not put off the deadline for ever.
        reports_left = 4 * count + 1
        while True:
            try:
                report = link.receive(TICK_SECONDS)
                if report:
                    reports_left -= 1
                    if report.kind == "loaded":
                        self._spent += max(clock.read() - now, 0.0)
                        self.printed = tidy(report.printed, self._host.scratch)
                        return True
                    known = 0 <= report.number < count and report.number not in self._left_out
                    if not known or reports_left < 0:
                        raise Broken
            except Broken:
                if current is None:
                    raise
                self._leave_out(current, Fault("timeout" if interrupted else "crash"))
                return False
            if report and report.trouble:
                fault = self._listing.fault(report.trouble, self._host.scratch)
                self.faults.setdefault(report.number, fault)
                # What a statement hoarded before it failed would be missing to every call.
                if report.last or fault.kind == "memory":
                    self._leave_out(report.number, fault)
                    return False
                if fault.kind == "timeout" and self._spent > DEFINITIONS_ONLY * self._seconds:
                    self._leave_out(report.number, fault)
                    return False
            elif report:
                current, began, interrupted = report.number, now, False
            if monotonic() < next_tick:
                continue
            before, now = now, clock.read()
            next_tick = monotonic() + TICK_SECONDS
            if current is None:
                if now > START_SECONDS:
                    raise Broken
                continue
            self._spent += max(now - before, 0.0)
            overdue = now - began - self._allowance(current)
            disk.require_room()
            if disk.overflows():
                self._leave_out(current, DISK_FULL)
                return False
            if overdue > 0 and not interrupted:
                link.interrupt()
                interrupted, began = True, began + overdue
            elif overdue > GRACE_SECONDS or self._spent > GIVE_UP * self._seconds:
                self._leave_out(current, Fault("timeout"))
                return False
