"""Sends a request to the grader in kit/, in a process that the notebook cannot influence."""

from __future__ import annotations

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from .libraries import SetUpError, prepare
from .texts import HERE, say, text
from .waiting import run

# The grader works there, away from the student's files, of which a queue.py would hide Python's.
_KIT = HERE / "kit"
# Not PYTHONPATH, which cannot hold a folder that the Finder shows as "2026/27".
_BOOT = (
    "import runpy, sys; sys.path[:] = [*{folders!a}, *filter(None, sys.path)]; "
    "runpy.run_module('grader.handout.selfcheck_backend', run_name='__main__')"
)


def ask(action: str, **details: Any) -> dict[str, Any]:
    """The reply has `ok`, `text` and perhaps `html`. An error is a reply too."""
    try:
        backend = _backend()
    except SetUpError as error:
        return {"ok": False, "text": str(error)}
    done = run(backend, _KIT, f"{_request(action, details)}\n".encode())
    if done.returncode:
        return {"ok": False, "text": f"{text('crashed')}\n\n{done.stderr.decode(errors='replace')}"}
    reply: dict[str, Any] = json.loads(done.stdout)
    return reply


def converse(action: str, **details: Any) -> int:
    """Leaves the terminal to the grader until it has finished, and gives its exit status."""
    try:
        backend = _backend()
    except SetUpError as error:
        say(str(error))
        return 1
    process = subprocess.Popen([*backend, _request(action, details)], cwd=_KIT)
    while True:
        # The grader gets Ctrl+C too, and has a last line to print.
        with suppress(KeyboardInterrupt):
            return process.wait()


def _request(action: str, details: dict[str, Any]) -> str:
    places = {"folder": str(HERE.parent), "cwd": str(Path.cwd())}
    return json.dumps({"action": action, **places, **details})


def _backend() -> list[str]:
    folders = [str(folder) for folder in (_KIT, prepare()) if folder]
    return [sys.executable, "-X", "utf8", "-c", _BOOT.format(folders=folders)]
