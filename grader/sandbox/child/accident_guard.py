"""Refuses what the grader's sandbox would, on a student's own machine.

The self-check runs every cell again, and one of them may delete a folder or start a download.
This guards against accidents only.
"""

from __future__ import annotations

import errno
import os
import sys
from typing import Any

_REFUSED = {
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
    "os.killpg",
    *("subprocess.Popen", "_winapi.CreateProcess", "webbrowser.open", "urllib.Request"),
    *("http.client.connect", "smtplib.connect", "ftplib.connect", "socket.sendto"),
}
# How many of the event's first arguments are paths that it changes.
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"), 1),
    **dict.fromkeys(("shutil.rmtree", "sqlite3.connect", "open"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
_WATCHED = {*_REFUSED, *_CHANGES, "socket.connect"}
_NO_SUCH_COMMAND = 127 << 8
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def install(scratch: str) -> None:
    """From now on, refuses programs, connections, windows and any writing outside `scratch`."""

    def is_outside(path: Any) -> bool:
        if isinstance(path, int) or os.fsdecode(path) in (os.devnull, ":memory:"):
            return False
        return not (os.path.realpath(os.fsdecode(path)) + os.sep).startswith(scratch + os.sep)

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED or (event == "open" and not arguments[2] & _WRITING):
            return
        if event == "socket.connect":  # Windows makes asyncio's socket pair over loopback
            is_refused = sys._getframe(1).f_code.co_name not in (
                "socketpair",
                "_fallback_socketpair",
            )
        else:
            is_refused = event in _REFUSED or any(map(is_outside, arguments[: _CHANGES[event]]))
        if is_refused:
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    # The sandbox has no shell, so there `os.system("cls")` fails without raising.
    os.system = lambda command: _NO_SUCH_COMMAND
    if sys.platform == "win32":
        import _winapi

        vars(_winapi).pop("CopyFile2", None)  # with it, `shutil.copy2` writes without `open`
    unimportable: Any = None
    sys.modules["_tkinter"] = unimportable  # no windows
    sys.addaudithook(watch)
