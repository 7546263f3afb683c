"""Measures time as it would pass on an idle machine, so that load changes no grade."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from time import monotonic

# However loaded the machine, this many real seconds count as one.
WORST_SLOWDOWN = 100
INSTANT_SECONDS = 0.003
# Readings this far apart mean that the grader was itself suspended, as by a closed lid.
PAUSE_SECONDS, COUNTED_OF_A_PAUSE = 0.25, 0.02
# The longest wait for a core that is believed, and how much shorter it is while one is idle.
LONGEST_WAIT_SECONDS, IDLE_FACTOR = 2.0, 10


def _scheduled(thread: str) -> tuple[float, float]:
    """Seconds that a thread has run, and has waited for a core. Zeros where Linux does not say."""
    with suppress(OSError, ValueError):
        running, waiting, _ = Path(thread, "schedstat").read_bytes().split()
        return int(running) / 1e9, int(waiting) / 1e9
    return 0.0, 0.0


@cache
def _must_estimate() -> bool:
    return not any(_scheduled("/proc/thread-self")) and find_spec("psutil") is not None


class _ReportedWaits:
    """Linux says how long each thread has waited for a core."""

    def __init__(self, pid: int) -> None:
        self._tasks = f"/proc/{pid}/task"
        self._threads: dict[str, tuple[float, float]] = {}

    def advance(self, seconds: float) -> tuple[float, float]:
        """Seconds that the process has run, and has waited, since the last call."""
        threads = {}
        with suppress(OSError):
            threads = {task.name: _scheduled(str(task)) for task in Path(self._tasks).iterdir()}
        # A child that writes a long reply also waits while the grader waits for a core.
        threads["grader"] = 0.0, _scheduled("/proc/thread-self")[1]
        ran = waited = 0.0
        for name, (running, waiting) in threads.items():
            before = self._threads.get(name, (0.0, 0.0))
            ran += max(running - before[0], 0.0)
            waited += max(waiting - before[1], 0.0)
        self._threads = threads
        return ran, waited


class _EstimatedWaits:
    """Other systems say only how long a process has run.

    One that waits for a core soon gets a turn, and one that sleeps takes none. So each turn
    excuses a stretch without any, and only what is left over is taken for sleep.
    """

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._running = self._idle = 0.0
        self._excused = LONGEST_WAIT_SECONDS

    def advance(self, seconds: float) -> tuple[float, float]:
        """Seconds that the process has run, and has waited, in the last `seconds`."""
        import psutil

        ran = idle = 0.0
        with suppress(psutil.Error, OSError):
            process = psutil.Process(self._pid)
            ran = max(sum(process.cpu_times()[:2]) - self._running, 0.0)
            self._running += ran
            idle = psutil.cpu_times().idle - self._idle
            self._idle += idle
            if not ran and process.status() == psutil.STATUS_STOPPED:
                return 0.0, seconds
        # An idle core is no proof of sleep: a background job may be kept to the slower cores.
        factor = IDLE_FACTOR if idle > seconds / 2 else 1
        excused = self._excused + ran * WORST_SLOWDOWN
        # Below zero where CPU time is counted in coarse ticks, which the next reading evens out.
        waited = min(seconds - ran, excused / factor)
        self._excused = min(excused - waited * factor, LONGEST_WAIT_SECONDS)
        return ran, waited


class Clock:
    """Counts a process's running and sleeping, but not its waiting for a core, nor a suspension.

    Read it many times a second: of a longer gap, only the running counts. Starting it costs no
    system call, and nor does reading it at once, as most calls end so soon.
    """

    def __init__(self, pid: int) -> None:
        self._waits = _EstimatedWaits(pid) if _must_estimate() else _ReportedWaits(pid)
        self.restart()

    def restart(self) -> None:
        self._read_at = monotonic()
        self._elapsed = self._ran = self._waited = 0.0

    def read(self) -> float:
        now, is_first = monotonic(), not self._elapsed
        step = now - self._read_at
        if is_first and step < INSTANT_SECONDS:
            return step
        if step > PAUSE_SECONDS:
            step = COUNTED_OF_A_PAUSE
        ran, waited = self._waits.advance(step)
        if is_first:  # the counters may go back to before the start
            ran, waited = min(ran, step), min(max(waited, 0.0), step)
        self._read_at = now
        self._elapsed += step
        self._ran += ran
        self._waited += waited
        return max(self._ran, self._elapsed - self._waited, self._elapsed / WORST_SLOWDOWN)
