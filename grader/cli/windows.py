"""What the command needs on Windows, in order to behave as it does elsewhere."""

from __future__ import annotations

import ctypes
import os
import signal
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path

import click

from grader.processes import python_running

assert sys.platform == "win32"

CRASHED = (
    "Error: Python crashed, with Windows's status 0x{status:X}, so the command did not finish. "
    "Run it again."
)

_FIRST_FAULT = 0x80000000
_ENDED_BY_CTRL_C = 0xC000013A
_LONGEST_PATH = 260
# A folder must leave room for a short name.
_LONGEST_FOLDER = _LONGEST_PATH - 12
_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def run_in_utf8(program: str) -> int:
    """Run this command again with UTF-8 as the default encoding, and return its exit code.

    Otherwise a check's `open("poem.txt")` would read other text than the student's code does.
    Python takes this setting only as it starts.
    """
    _end_descendants_with_this_process()
    for number in (signal.SIGINT, signal.SIGBREAK):  # The other process hears them too.
        signal.signal(number, lambda _number, _frame: None)
    command = python_running(f"from grader.cli import main\nmain(prog_name={program!a})")
    status = subprocess.call([*command, *sys.argv[1:]], env={**os.environ, "PYTHONUTF8": "1"})
    if status < _FIRST_FAULT:
        return status
    # Windows says nothing of a crash, and sys.exit() cannot pass on so large a number.
    if status != _ENDED_BY_CTRL_C:
        click.echo(CRASHED.format(status=status), err=True)
    return 1


def arguments() -> list[str]:
    """Only ~ is expanded. click would also take a quoted reason for a pattern or a variable.

    Patterns in paths are left to `wildcards`.
    """
    return [
        str(Path(each).expanduser()) if each.startswith(("~/", "~\\")) else each
        for each in sys.argv[1:]
    ]


def advice_on(error: OSError) -> str:
    """Windows's own messages do not name these causes."""
    if isinstance(error, PermissionError):
        return "If another program, such as Excel, has it open, close it there and try again."
    if isinstance(error.filename, str | Path):
        is_too_long = len(str(Path(error.filename).absolute())) >= _LONGEST_FOLDER
        if is_too_long:
            return f"Windows allows a path {_LONGEST_PATH} characters. Work in a shorter folder."
    return ""


def _end_descendants_with_this_process() -> None:
    """The job's one handle closes when this process ends, even if it is killed."""
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = wintypes.HANDLE
    job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
    limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
    kernel.SetInformationJobObject(
        job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    kernel.AssignProcessToJobObject(job, wintypes.HANDLE(kernel.GetCurrentProcess()))
