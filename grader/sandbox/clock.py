"""Measures time as it would pass on an idle machine, so that load changes no grade."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from time import monotonic

# However loaded the machine, this many real seconds count as one.
WORST_SLOWDOWN = 100
INSTANT_SECONDS = 0.003


def _scheduled(thread: str) -> tuple[float, float]:
    """Seconds that a thread has run, and has waited for a core. Zeros where Linux does not say."""
    with suppress(OSError, ValueError):
        running, waiting, _ = Path(thread, "schedstat").read_bytes().split()
        return int(running) / 1e9, int(waiting) / 1e9
    return 0.0, 0.0


class Clock:
    """Counts a process's running and sleeping, but not its waiting for a core.

    Starting it costs no system call, and nor does reading it at once, as most calls end so soon.
    """

    def __init__(self, pid: int) -> None:
        self._tasks = f"/proc/{pid}/task"
        self._threads: dict[str, tuple[float, float]] = {}
        self.restart()

    def restart(self) -> None:
        self._start = monotonic()
        self._ran = self._waited = 0.0
        self._unread = True

    def read(self) -> float:
        elapsed = monotonic() - self._start
        if elapsed < INSTANT_SECONDS:
            return elapsed
        threads = {}
        with suppress(OSError):
            threads = {task.name: _scheduled(str(task)) for task in Path(self._tasks).iterdir()}
        # A child that writes a long reply also waits while the grader waits for a core.
        threads["grader"] = 0.0, _scheduled("/proc/thread-self")[1]
        for name, (running, waiting) in threads.items():
            ran, waited = self._threads.get(name, (0.0, 0.0))
            self._ran += max(running - ran, 0.0)
            self._waited += max(waiting - waited, 0.0)
        self._threads = threads
        if self._unread:  # the counters may go back to before the start
            self._ran, self._waited = min(self._ran, elapsed), min(self._waited, elapsed)
            self._unread = False
        return max(self._ran, elapsed - self._waited, elapsed / WORST_SLOWDOWN)
