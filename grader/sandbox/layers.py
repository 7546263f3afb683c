"""Which layers of isolation this machine offers: Linux's own, and WebAssembly."""

from __future__ import annotations

import errno
import os
import random
import sys
from pathlib import Path

from grader.sandbox.child.syscalls import MACHINES
from grader.sandbox.packages import locate
from grader.sandbox.records import SandboxError

CHOICE, SWITCH = "GRADER_SANDBOX", "GRADER_SANDBOX_WITHOUT"
WASM_LIBRARIES = ("wasmtime", "componentize_py")
# Ids that no account is likely to have. A rootless container maps only the second range.
SPARE_UIDS = (range(1_900_000_000, 2_000_000_000), range(30_000, 60_000))


def switched_off() -> set[str]:
    return set(os.environ.get(SWITCH, "").lower().replace(",", " ").split())


def can_fork() -> bool:
    """On macOS, system libraries may crash a fork."""
    return sys.platform == "linux" and "fork" not in switched_off()


def has_wasm() -> bool:
    return "wasm" not in switched_off() and all(map(locate, WASM_LIBRARIES))


def is_wasm_chosen() -> bool:
    choice = os.environ.get(CHOICE, "").strip().lower()
    if choice not in ("", "wasm"):
        raise SandboxError(f"{CHOICE} is {choice!r}, but it can only be wasm, or unset.")
    if choice and "wasm" in switched_off():
        raise SandboxError(f"{CHOICE} asks for WebAssembly, but {SWITCH} switches it off.")
    if choice and not has_wasm():
        raise SandboxError(
            f"{CHOICE} asks for WebAssembly, which is not there. "
            'Install the grader with its extra: pip install ".[wasm]"'
        )
    return bool(choice)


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


def _probe() -> tuple[str, ...] | str:
    """The layers to use, or else why they would leave the references within reach."""
    if is_wasm_chosen():
        return f"{CHOICE} asks for WebAssembly"
    if sys.platform != "linux" or os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return "it needs 64-bit Linux on x86-64 or AArch64"
    from grader.sandbox.child import landlock, linux

    off = switched_off()
    if not can_fork():
        return "fork is unavailable"
    if "seccomp" in off or not _has_seccomp():
        return "seccomp is unavailable"
    if "landlock" in off or not landlock.version():
        return "it needs Landlock, from Linux 5.13 or later"
    needed = linux.CAP_SETUID | linux.CAP_SETGID | linux.CAP_KILL
    needed |= linux.CAP_CHOWN | linux.CAP_FOWNER | linux.CAP_DAC_OVERRIDE
    uid = "uid" not in off and linux.capabilities() & needed == needed and spare_uid()
    return ("landlock", "seccomp", "rlimits", *(["uid"] if uid else []))


def available() -> tuple[str, ...]:
    """Linux's layers."""
    found = _probe()
    return () if isinstance(found, str) else found


def obstacle() -> str:
    """Why none of Linux's layers are available, if none are."""
    found = _probe()
    return found if isinstance(found, str) else ""


def can_confine() -> bool:
    """Whether it is safe to grade other people's code here."""
    return bool(available()) or has_wasm()
