"""The memory limit: address space beyond what the interpreter held before any submission."""

from __future__ import annotations

import sys

MEGABYTE = 2**20
# Room to encode a reply, or to report that the memory ran out.
RESERVE_MB = 96


if sys.platform == "linux":
    from resource import RLIM_INFINITY, RLIMIT_AS, getpagesize, getrlimit, setrlimit

    def held() -> int:
        with open("/proc/self/statm", "rb") as sizes:
            return int(sizes.read().split()[0]) * getpagesize()

    def _limit(soft: int, hard: int) -> None:
        most = getrlimit(RLIMIT_AS)[1]
        hard = hard if most == RLIM_INFINITY else min(hard, most)
        setrlimit(RLIMIT_AS, (min(soft, hard), hard))

else:

    def held() -> int:
        return 0

    def _limit(soft: int, hard: int) -> None:
        """Only Linux enforces a limit on address space."""


class Memory:
    def __init__(self, baseline: int, ceiling_mb: int) -> None:
        self.baseline, self.ceiling_mb = baseline, ceiling_mb
        self.hard = baseline + (ceiling_mb + RESERVE_MB) * MEGABYTE

    def restrict(self, megabytes: int) -> None:
        _limit(self.baseline + megabytes * MEGABYTE, self.hard)

    def relax(self) -> None:
        _limit(self.hard, self.hard)
