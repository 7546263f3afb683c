"""The Linux calls that Python does not wrap."""

from __future__ import annotations

import ctypes
import os
from typing import Any

PR_SET_PDEATHSIG = 1
PR_SET_KEEPCAPS = 8
PR_SET_SECCOMP = 22
PR_SET_SECUREBITS = 28
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2

CAP_CHOWN = 1 << 0
CAP_DAC_OVERRIDE = 1 << 1
CAP_DAC_READ_SEARCH = 1 << 2
CAP_FOWNER = 1 << 3
CAP_KILL = 1 << 5
CAP_SETGID = 1 << 6
CAP_SETUID = 1 << 7
_CAPABILITY_VERSION = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _syscall, _capget, _capset = _libc.prctl, _libc.syscall, _libc.capget, _libc.capset
_Header, _Capabilities = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6


def _call(function: Any, *arguments: Any) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = function(*words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{function.__name__}({arguments[0]}): {os.strerror(number)}")
    return result


def prctl(option: int, first: int, second: Any = 0) -> int:
    return _call(_prctl, option, first, second, 0, 0)


def syscall(number: int, *arguments: Any) -> int:
    return _call(_syscall, number, *arguments)


def capabilities() -> int:
    """The effective ones among the first 32."""
    sets = _Capabilities()
    _call(_capget, _Header(_CAPABILITY_VERSION), sets)
    return int(sets[0])


def keep_only_capabilities(mask: int) -> None:
    _call(_capset, _Header(_CAPABILITY_VERSION), _Capabilities(mask, mask))
