"""Which layers of isolation this machine offers."""

from __future__ import annotations

import errno
import os
import random
import sys
from pathlib import Path

from grader.sandbox.child.syscalls import MACHINES

SWITCH = "GRADER_SANDBOX_WITHOUT"
# Ids that no account is likely to have. A rootless container maps only the second range.
SPARE_UIDS = (range(1_900_000_000, 2_000_000_000), range(30_000, 60_000))


def switched_off() -> set[str]:
    return set(os.environ.get(SWITCH, "").lower().replace(",", " ").split())


def can_fork() -> bool:
    return hasattr(os, "fork") and "fork" not in switched_off()


def spare_uid() -> int | None:
    """A random one, as containers on one machine share the count of a user's processes."""
    for uids in SPARE_UIDS:
        if _mapped("uid_map", uids) and _mapped("gid_map", uids):
            return random.SystemRandom().choice(uids)
    return None


def _mapped(name: str, ids: range) -> bool:
    table = Path("/proc/self", name)
    if not table.exists():  # a kernel without user namespaces
        return True
    rows = (map(int, line.split()) for line in table.read_text().splitlines())
    return any(first <= ids.start and ids.stop <= first + count for first, _, count in rows)


def _has_seccomp() -> bool:
    from grader.sandbox.child import linux

    try:
        linux.prctl(linux.PR_SET_SECCOMP, linux.SECCOMP_MODE_FILTER)
    except OSError as error:
        return error.errno == errno.EFAULT  # it went as far as to look for the filter
    return False


def _can_chroot() -> bool:
    try:
        os.chroot(os.sep)  # changes nothing
    except OSError:
        return False
    return True


def _probe() -> tuple[str, ...] | str:
    """The layers to use, or else why they would leave the references within reach."""
    if sys.platform != "linux" or os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return "it needs 64-bit Linux on x86-64 or AArch64"
    from grader.sandbox.child import landlock, linux

    off = switched_off()
    if not can_fork():
        return "fork is unavailable"
    if "seccomp" in off or not _has_seccomp():
        return "seccomp is unavailable"
    needed = linux.CAP_SETUID | linux.CAP_SETGID | linux.CAP_KILL
    needed |= linux.CAP_CHOWN | linux.CAP_FOWNER | linux.CAP_DAC_OVERRIDE
    uid = "uid" not in off and linux.capabilities() & needed == needed and spare_uid()
    common = ("seccomp", "rlimits", "uid") if uid else ("seccomp", "rlimits")
    if "landlock" not in off and landlock.version():
        return ("landlock", *common)
    if not uid:
        return "it needs either Landlock (Linux 5.13 or later) or root's right to change users"
    if "chroot" not in off and _can_chroot():
        return ("chroot", *common)
    return "it needs either Landlock (Linux 5.13 or later) or root's right to chroot"


def available() -> tuple[str, ...]:
    found = _probe()
    return () if isinstance(found, str) else found


def obstacle() -> str:
    """Why no layers are available, if none are."""
    found = _probe()
    return found if isinstance(found, str) else ""


def can_confine() -> bool:
    """Whether it is safe to grade other people's code here."""
    return bool(available())
