"""The memory limit: address space beyond what the interpreter held before any submission."""

from __future__ import annotations

import sys

MEGABYTE = 2**20
# NumPy and Matplotlib map far more than they touch, and a reply needs room to be encoded.
LIBRARIES_MB = 160
RESERVE_MB = 96


if sys.platform == "linux":
    from resource import RLIMIT_AS, getpagesize, setrlimit

    def held() -> int:
        with open("/proc/self/statm", "rb") as sizes:
            return int(sizes.read().split()[0]) * getpagesize()

    def _limit(soft: int, hard: int) -> None:
        try:
            setrlimit(RLIMIT_AS, (soft, hard))
        except ValueError:  # a lower limit is in force already
            return

else:

    def held() -> int:
        return 0

    def _limit(soft: int, hard: int) -> None:
        """Only Linux enforces a limit on address space."""


class Memory:
    def __init__(self, baseline: int, ceiling_mb: int) -> None:
        self.baseline = baseline
        self.allowed_mb = ceiling_mb
        self.hard = baseline + (ceiling_mb + LIBRARIES_MB + RESERVE_MB) * MEGABYTE

    def restrict(self, megabytes: int) -> None:
        self.allowed_mb = megabytes
        _limit(self.baseline + megabytes * MEGABYTE, self.hard)

    def relax(self) -> None:
        _limit(self.hard, self.hard)

    def on_import(self, name: str) -> None:
        if name == "numpy":
            most = self.hard - RESERVE_MB * MEGABYTE - self.allowed_mb * MEGABYTE
            self.baseline = min(self.baseline + LIBRARIES_MB * MEGABYTE, most)
            self.restrict(self.allowed_mb)
