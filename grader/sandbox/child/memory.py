"""The memory limit: address space beyond what the interpreter held before any submission."""

from __future__ import annotations

import sys
from contextlib import suppress

MEGABYTE = 2**20
# Room to encode a reply, or to report that the memory ran out.
RESERVE_MB = 96
# A loop that appends for ever meets either limit first, by chance. If it grew this fast it is told
# about memory both ways, so that grading twice gives one message.
RUNAWAY_BYTES_A_SECOND = 32 * MEGABYTE


if sys.platform == "linux":
    from resource import (
        RLIM_INFINITY,
        RLIMIT_AS,
        RUSAGE_SELF,
        getpagesize,
        getrlimit,
        getrusage,
        setrlimit,
    )

    def held() -> int:
        with open("/proc/self/statm", "rb") as sizes:
            return int(sizes.read().split()[0]) * getpagesize()

    def peak() -> int:
        return getrusage(RUSAGE_SELF).ru_maxrss * 1024

    def _limit(soft: int, hard: int) -> None:
        most = getrlimit(RLIMIT_AS)[1]
        hard = hard if most == RLIM_INFINITY else min(hard, most)
        setrlimit(RLIMIT_AS, (min(soft, hard), hard))

elif sys.platform == "wasi":
    from wasm_memory import pages
    from wit_world import limit_memory

    _in_force, _spare = 0, b""

    def held() -> int:
        return int(pages()) * 2**16

    peak = held  # it never shrinks

    def _limit(soft: int, hard: int) -> None:
        """Asking the host is slow, so the limit is only lifted when it is near."""
        global _in_force, _spare
        # Lifting it takes memory too, and the student's code may have left none.
        _spare = b"" if soft == hard else _spare or bytes(2**17)
        if soft != _in_force and (soft < hard or held() + RESERVE_MB * MEGABYTE > _in_force):
            limit_memory(soft, hard)
            _in_force = soft

else:

    def held() -> int:
        return 0

    def peak() -> int:
        return 0

    def _limit(soft: int, hard: int) -> None:
        """Only Linux enforces a limit on address space."""


class Memory:
    def __init__(self, baseline: int, ceiling_mb: int) -> None:
        self.baseline, self.ceiling_mb = baseline, ceiling_mb
        self.hard = baseline + (ceiling_mb + RESERVE_MB) * MEGABYTE
        self._peak = 0

    def runs_away(self, cpu_seconds: float) -> bool:
        """Whether it has grown fast since `restrict`."""
        return peak() - self._peak > RUNAWAY_BYTES_A_SECOND * max(cpu_seconds, 0.2)

    def is_crowded(self) -> bool:
        """Whether more than a quarter of the limit is taken."""
        if sys.platform == "wasi":
            return held() - self.baseline > self.ceiling_mb * MEGABYTE // 4
        if sys.platform == "linux":
            self.restrict(self.ceiling_mb)
            try:
                bytes(self.ceiling_mb * MEGABYTE * 3 // 4)  # never touched, so it costs nothing
            except MemoryError:
                return True
            finally:
                self.relax()
        return False

    def restrict(self, megabytes: int) -> None:
        self._peak = peak()
        _limit(self.baseline + megabytes * MEGABYTE, self.hard)

    def allow_about(self, megabytes: int) -> None:
        """Lowers the limit to leave about this much. Confined code cannot read what it holds."""
        if sys.platform == "wasi":
            self.restrict(min((held() - self.baseline) // MEGABYTE + megabytes, self.ceiling_mb))
            return
        limit = 2 * megabytes
        while sys.platform == "linux" and limit < self.ceiling_mb:
            self.restrict(limit)
            with suppress(MemoryError):
                bytes(megabytes * MEGABYTE)  # never touched, so it costs nothing
                return
            limit *= 2
        self.restrict(self.ceiling_mb)

    def relax(self) -> None:
        _limit(self.hard, self.hard)
