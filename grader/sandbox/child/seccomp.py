"""Seccomp decides which system calls a process may make. What is not listed is refused."""

from __future__ import annotations

import ctypes
import errno
import os
import struct
from itertools import groupby

from .linux import PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, prctl
from .syscalls import AUDIT_ARCHITECTURES, GUARDED, HARMLESS, MACHINES

# Classic BPF: an operation, how far to jump if true and if false, and an operand.
Code = list[tuple[int, int, int, int]]
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, 16


def fail(number: int) -> Code:
    return [(RETURN, 0, 0, 0x0005_0000 | number)]


ALLOW: Code = [(RETURN, 0, 0, 0x7FFF_0000)]
REFUSE = fail(errno.EPERM)
# The C library falls back on an older call only if a newer one seems not to exist.
UNKNOWN = fail(errno.ENOSYS)
FIRST_RECENT_CALL = 424

CLONE_THREAD, CLONE_PARENT, CLONE_NAMESPACES = 0x1_0000, 0x8000, 0x7E02_0000
O_TMPFILE_ITSELF = 0x40_0000
TERMINAL_QUERIES = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # and blocking, close-on-exec
DESCRIPTOR_FLAGS = (0, 1, 2, 3, 4, 1030)  # F_DUPFD to F_SETFL: no locks, leases or signal owners
AF_UNIX = SOCK_STREAM = 1
SIGKILL = 9


def when(
    argument: int, values: tuple[int, ...], then: Code, otherwise: Code = REFUSE, mask: int = 0
) -> Code:
    """Tests the low 32 bits of an argument, which are all that the kernel reads of these."""
    tests = [
        (IF_EQUAL, len(values) - 1 - n + len(otherwise), 0, value) for n, value in enumerate(values)
    ]
    masking = [(AND, 0, 0, mask)] if mask else []
    return [(LOAD, 0, 0, ARGUMENTS + 8 * argument), *masking, *tests, *otherwise, *then]


def _opening(flags: int) -> Code:
    # Early Landlock lets a file that is opened for reading be truncated.
    truncating = (os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE)
    unless_truncating = when(flags, truncating, REFUSE, ALLOW, mask=os.O_ACCMODE | os.O_TRUNC)
    return when(flags, (0,), unless_truncating, mask=O_TMPFILE_ITSELF)


def _search(spans: list[tuple[int, Code]]) -> Code:
    """A binary search on the call's number, which the kernel also installs faster than a list."""
    if len(spans) == 1:
        return spans[0][1]
    middle = len(spans) // 2
    lower = _search(spans[:middle])
    return [(IF_AT_LEAST, len(lower), 0, spans[middle][0]), *lower, *_search(spans[middle:])]


def keeper_rules(machine: str) -> Code:
    # A deleted file that is still open would fill the disk unseen, so deleting only seems to work.
    deleting = fail(0)
    rules = dict.fromkeys(HARMLESS, ALLOW) | {
        "open": _opening(1),
        "openat": _opening(2),
        **dict.fromkeys(("mkdir", "mkdirat"), ALLOW),
        **dict.fromkeys(("unlink", "unlinkat", "rmdir"), deleting),
        "clone": when(0, (0,), ALLOW, mask=CLONE_PARENT | CLONE_NAMESPACES),
        "clone3": UNKNOWN,  # its flags are in memory, where a filter cannot look
        "ioctl": when(1, TERMINAL_QUERIES, ALLOW, fail(errno.ENOTTY)),
        "fcntl": when(1, DESCRIPTOR_FLAGS, ALLOW),
        "socketpair": when(0, (AF_UNIX,), when(1, (SOCK_STREAM,), ALLOW, mask=0xF)),
        "prlimit64": when(0, (0,), ALLOW),
        "prctl": when(
            0, (PR_SET_SECCOMP,), ALLOW, when(0, (PR_SET_PDEATHSIG,), when(1, (SIGKILL,), ALLOW))
        ),
    }
    column = MACHINES.index(machine)
    by_number = {numbers[column]: rules[name] for name, numbers in (HARMLESS | GUARDED).items()}
    spans = groupby(
        range(max(number or 0 for number in by_number) + 2),
        lambda number: by_number.get(number, REFUSE if number < FIRST_RECENT_CALL else UNKNOWN),
    )
    return [
        (LOAD, 0, 0, ARCHITECTURE),
        (IF_EQUAL, len(REFUSE), 0, AUDIT_ARCHITECTURES[column]),
        *REFUSE,
        (LOAD, 0, 0, NUMBER),
        *_search([(next(numbers), code) for code, numbers in spans]),
    ]


def worker_rules(machine: str) -> Code:
    """On top of the keeper's: threads, but no more processes."""
    threads_only = when(0, (CLONE_THREAD,), ALLOW, mask=CLONE_THREAD)
    clone = GUARDED["clone"][MACHINES.index(machine)] or 0
    return [(LOAD, 0, 0, NUMBER), (IF_EQUAL, len(ALLOW), 0, clone), *ALLOW, *threads_only]


class Filter:
    """Assembled once, in the warm process."""

    def __init__(self, code: Code) -> None:
        self._code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *op) for op in code))
        self._program = struct.pack("HP", len(code), ctypes.addressof(self._code))

    def install(self) -> None:
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self._program)
