"""Write commands that the user can paste into their own shell."""

from __future__ import annotations

import re
import shlex
import shutil
import sys
from pathlib import Path

import click


def to_paste(*arguments: str | Path) -> str:
    """A `grader` command, begun in the way that the running one was."""
    context = click.get_current_context(silent=True)
    program = (context and context.find_root().info_name) or ""
    words = (_quoted(click.format_filename(each)) for each in arguments)
    return " ".join([program if program.endswith(" -m grader") else "grader", *words])


def module_command() -> str:
    """What to call `python -m grader`. After `pip install --user`, `grader` is not on PATH."""
    if shutil.which("grader"):
        return "grader"
    for name in ("python", "python3"):
        if (found := shutil.which(name)) and Path(found).parent == Path(sys.executable).parent:
            return f"{name} -m grader"
    if sys.platform == "win32" and sys.prefix == sys.base_prefix and shutil.which("py"):
        return "py -m grader"
    return f"{_quoted(sys.executable)} -m grader"


def _quoted(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Double quotes are the only ones that both cmd.exe and PowerShell know.
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
