"""Sends a request to the grader in kit/, in a process that the notebook cannot influence."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from .libraries import SetUpError, prepare
from .texts import HERE, text

_BACKEND = [sys.executable, "-X", "utf8", "-m", "grader.handout.selfcheck_backend"]


def ask(action: str, **details: Any) -> dict[str, Any]:
    """The reply has `ok`, `text` and perhaps `html`. An error is a reply too."""
    try:
        surroundings = _surroundings()
    except SetUpError as error:
        return {"ok": False, "text": str(error)}
    request = _request(action, details).encode()
    done = subprocess.run(_BACKEND, input=request, capture_output=True, **surroundings)
    if done.returncode:
        return {"ok": False, "text": f"{text('crashed')}\n\n{done.stderr.decode(errors='replace')}"}
    reply: dict[str, Any] = json.loads(done.stdout)
    return reply


def converse(action: str, **details: Any) -> int:
    """Leaves the terminal to the grader until it has finished, and gives its exit status."""
    try:
        surroundings = _surroundings()
    except SetUpError as error:
        print(error)
        return 1
    process = subprocess.Popen([*_BACKEND, _request(action, details)], **surroundings)
    while True:
        # The grader gets Ctrl+C too, and has a last line to print.
        with suppress(KeyboardInterrupt):
            return process.wait()


def _request(action: str, details: dict[str, Any]) -> str:
    places = {"folder": str(HERE.parent), "cwd": str(Path.cwd())}
    return json.dumps({"action": action, **places, **details})


def _surroundings() -> dict[str, Any]:
    search_path = [str(HERE / "kit"), prepare(), os.environ.get("PYTHONPATH")]
    return {
        # Away from the student's files, of which a queue.py would hide Python's own.
        "cwd": HERE / "kit",
        "env": {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path))},
    }
