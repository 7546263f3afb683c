"""Loads a program, starting again without any statement that failed halfway."""

from __future__ import annotations

from collections import defaultdict
from time import monotonic

from grader.sandbox.child.wire import Report
from grader.sandbox.disk import Disk
from grader.sandbox.link import BrokenLink, Host, Link
from grader.sandbox.listing import Listing
from grader.sandbox.records import DISK_FULL, Fault, Limits, SandboxError
from grader.sandbox.shortages import Shortages
from grader.sandbox.time_shares import BRIEF, DEMO, GIVE_UP, OVERRUN, RESTART_UNTIL

TICK_SECONDS = 0.02
GRACE_SECONDS = 0.3
START_SECONDS = 20.0


class Loader:
    """Loads one program into a host, as often as its session needs.

    It remembers which statements failed, so that loading again does not wait for them again.
    """

    def __init__(self, host: Host, listing: Listing, limits: Limits) -> None:
        self._host, self._listing, self._seconds = host, listing, limits.seconds
        self.faults: dict[int, Fault] = {}
        self.lacked_a_name: set[int] = set()
        self._left_out: set[int] = set()
        self._awaits: defaultdict[int, set[str]] = defaultdict(set)
        self._finished: set[int] = set()
        self._slow: set[int] = set()
        self._given_another_go: set[int] = set()
        self._is_spoilt = False
        self._spent = 0.0
        self._given = {name: path.stat().st_size for name, path in host.material.items()}
        self._given |= {name: len(content) for name, content in listing.program.files.items()}
        self._disk = Disk(host.scratch, self._given)
        self.shortages = Shortages()
        self._files_as_loaded: object = None

    @property
    def disk(self) -> Disk:
        """The watch on the scratch folder, which changes when the host restarts."""
        if self._disk.folder != self._host.scratch:
            self._disk = Disk(self._host.scratch, self._given)
        return self._disk

    def calls_wrote_files(self) -> bool:
        return self.disk.state() != self._files_as_loaded

    def load(self, memory_mb: int) -> float:
        """Loads the program, and returns the seconds that this took."""
        self._spent = 0.0
        false_starts = 0
        while True:
            link = self._host.start()
            link.allow_memory(memory_mb)
            link.send(self._listing.command(self._left_out, self._awaits, memory_mb))
            known, self._is_spoilt = set(self.faults.values()), False
            try:
                loaded = self._follow(link) and not self._is_spoilt
            except BrokenLink:
                loaded = False
                if (false_starts := false_starts + 1) > 2:
                    self.disk.require_room()
                    raise SandboxError(f"The sandbox failed: {self._host.close()}") from None
            else:
                self.disk.require_room()
                self.disk.try_writing()
            for fault in set(self.faults.values()) - known:
                self.shortages.rule_out(fault, memory_mb)
            if loaded:
                break
            self._spent += self._host.restart_seconds
            for number, share in enumerate(self._listing.shares):
                if self._is_past(share.dropped_after):
                    self._leave_out(number, Fault("timeout"))
        # Without fork, each exercise would wait for these again.
        self._left_out |= self._demos() & self._slow
        self._files_as_loaded = self.disk.state()
        return self._spent

    def _is_past(self, limits: float) -> bool:
        return self._spent > limits * self._seconds

    def _demos(self) -> set[int]:
        return {n for n, share in enumerate(self._listing.shares) if share is DEMO} - self._left_out

    def _leave_out(self, number: int, fault: Fault) -> None:
        self.faults.setdefault(number, fault)
        self._left_out.add(number)

    def _allowance(self, number: int) -> float:
        share = self._listing.shares[number]
        is_proven = number in self._finished and share is not DEMO
        return self._seconds * (
            BRIEF if self._is_past(share.brief_after) and not is_proven else share.usual
        )

    def _is_stopped_by(self, report: Report) -> bool:
        """Records a statement's fault, and says whether loading must start again at once."""
        assert report.fault
        number = report.number
        fault = self.faults[number] = self._listing.fault(report.fault, self._host.home)
        if name := fault.undefined_name:
            self.lacked_a_name.add(number)
        if not report.last and not report.leaves_traces:
            return False
        is_an_effect = self._is_spoilt and fault.kind == "exception"  # perhaps, of one above
        if name and name not in self._awaits[number]:
            self._awaits[number].add(name)
        elif is_an_effect and number not in self._given_another_go and not report.last:
            self._given_another_go.add(number)
        else:
            self._left_out.add(number)
        self._is_spoilt = True
        # Later on, one run finds all the faults that it can, and the next does without them.
        return report.last or fault.kind == "memory" or not self._is_past(RESTART_UNTIL)

    def _follow(self, link: Link) -> bool:
        """Whether loading reached its end. Raises BrokenLink if no student code got to run."""
        clock, disk, shares = link.clock(), self.disk, self._listing.shares
        current: int | None = None
        now = began = overrun = 0.0
        interrupted = False
        next_tick = monotonic() + TICK_SECONDS
        while True:
            try:
                report = link.receive(TICK_SECONDS)
                if report and report.kind == "loaded":
                    self._spent += max(clock.read() - now, 0.0)
                    # What demos hoard would be missing to every call.
                    demos = self._demos() if report.leaves_traces else set()
                    self._left_out |= demos
                    return not demos
                if report and report.number not in range(len(shares)):
                    raise BrokenLink
            except BrokenLink:
                if current is None:
                    raise
                fault = Fault("timeout" if interrupted else "crash")
                self._leave_out(current, link.cause or fault)
                return False
            if report and report.fault:
                if self._is_stopped_by(report):
                    return False
            elif report:
                if current is not None and current not in self.faults:
                    self._finished.add(current)
                current, began, interrupted = report.number, now, False
                if current not in self._left_out:
                    self.faults.pop(current, None)
            if monotonic() < next_tick:
                continue
            before, now = now, clock.read()
            next_tick = monotonic() + TICK_SECONDS
            if current is None:
                if now > START_SECONDS:
                    raise BrokenLink
                continue
            self._spent += max(now - before, 0.0)
            overrun += (
                max(now - before, 0.0) if self._is_past(shares[current].dropped_after) else 0.0
            )
            if now - began > BRIEF * self._seconds / 2:
                self._slow.add(current)
            overdue = now - began - self._allowance(current)
            disk.require_room()
            if disk.overflows():
                self._leave_out(current, DISK_FULL)
                return False
            if (interrupted and overdue > GRACE_SECONDS) or self._is_past(GIVE_UP):
                self._leave_out(current, Fault("timeout"))
                return False
            if overrun > OVERRUN * self._seconds:
                return False
            if overdue > 0 and not interrupted:
                link.interrupt()
                interrupted, began = True, began + overdue
