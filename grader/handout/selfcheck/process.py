"""Sends a request to the grader in kit/, in a process that the notebook cannot influence."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from .libraries import SetUpError, prepare
from .texts import HERE, text


def ask(action: str, **details: Any) -> dict[str, Any]:
    """The reply has `ok`, `text` and perhaps `html`. An error is a reply too."""
    try:
        libraries = prepare()
    except SetUpError as error:
        return {"ok": False, "text": str(error)}
    search_path = [str(HERE / "kit"), libraries, os.environ.get("PYTHONPATH")]
    request = {"action": action, "folder": str(HERE.parent), "cwd": str(Path.cwd()), **details}
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "grader.handout.selfcheck_backend"],
        input=json.dumps(request).encode(),
        capture_output=True,
        # Away from the student's files, of which a queue.py would hide Python's own.
        cwd=HERE / "kit",
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path))},
    )
    if done.returncode:
        return {"ok": False, "text": f"{text('crashed')}\n\n{done.stderr.decode(errors='replace')}"}
    reply: dict[str, Any] = json.loads(done.stdout)
    return reply
