"""Runs another program in the background, until it ends or the student stops it."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .texts import text

# On Windows, neither Ctrl+C nor a notebook's stop button ends a wait that has no limit.
_TICK_SECONDS = 0.1
_TIDYING_SECONDS = 10


class Interrupted(KeyboardInterrupt):
    """Ends a cell, and those queued behind it, with one line in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def run(
    command: Sequence[str], cwd: Path, request: bytes = b"", **environment: str
) -> subprocess.CompletedProcess[bytes]:
    """A program that takes a `request` must tidy up and stop when its standard input ends.

    That happens at an interrupt, and also when this process dies, as a restarted kernel does.
    """
    patience = _TIDYING_SECONDS if request else _TICK_SECONDS
    with subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=cwd,
        env={**os.environ, **environment},
        # Ctrl+C reaches this process alone, and no console window opens under IDLE or Spyder.
        start_new_session=bool(request),
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        lifeline, process.stdin = process.stdin, None  # `communicate` would close it
        assert lifeline
        try:
            with lifeline:
                with suppress(OSError):  # it has failed already, and will say why
                    while request:
                        request = request[lifeline.write(request) :]
                while True:
                    with suppress(subprocess.TimeoutExpired):
                        output, errors = process.communicate(timeout=_TICK_SECONDS)
                        return subprocess.CompletedProcess(command, process.wait(), output, errors)
        except KeyboardInterrupt:
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                process.communicate(timeout=patience)
            process.kill()
            raise Interrupted(text("stopped")) from None
