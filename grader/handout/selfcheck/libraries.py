"""Install what the grader needs, once, inside this folder. The student's Python is untouched."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zlib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from .texts import HERE, text

OLDEST_PYTHON = (3, 10)
REQUIREMENTS = HERE / "requirements.txt"


class SetUpError(Exception):
    """The message says what to do."""


def prepare() -> str | None:
    """The folder to import from, or None where this Python already has everything."""
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(text("old_python", version=sys.version.split()[0]))
    # Only these are installed, since a course's own libraries can be very large.
    lacking = [each for each in REQUIREMENTS.read_text("utf-8").split() if not is_met(each)]
    if not lacking:
        return None
    # Compiled libraries suit one Python on one system, and a handout travels between machines.
    machine = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    folder = HERE / ".libraries" / f"{machine}-{zlib.crc32(' '.join(lacking).encode()):x}"
    if not folder.is_dir():
        print(text("installing"), file=sys.stderr, flush=True)
        try:
            _install(folder, lacking)
        except OSError as error:
            raise _not_installed(str(error)) from error
    return str(folder)


def is_met(requirement: str) -> bool:
    """For the forms `name`, `name>=1.2` and `name>=1.2,<3`."""
    try:
        installed = _numbers(metadata.version(re.split("[<>]", requirement)[0]))
    except metadata.PackageNotFoundError:
        return False
    bounds = re.findall(r"(>=|<)([\d.]+)", requirement)
    return all((installed < _numbers(bound)) == (sign == "<") for sign, bound in bounds)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)]


def _install(folder: Path, lacking: list[str]) -> None:
    installer = [sys.executable, "-m", "pip", "install", "--no-input"]
    if not find_spec("pip") and shutil.which("uv"):
        installer = ["uv", "pip", "install", "--python", sys.executable]
    folder.parent.mkdir(exist_ok=True)
    # An interrupted installation must not pass for a whole one.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "libraries")
        done = subprocess.run(
            [*installer, "--quiet", "--target", str(draft), *lacking],
            capture_output=True,
            cwd=scratch,
        )
        if done.returncode:
            raise _not_installed("\n".join(done.stderr.decode(errors="replace").splitlines()[-5:]))
        if not folder.is_dir():
            draft.rename(folder)


def _not_installed(reason: str) -> SetUpError:
    command = f'"{sys.executable}" -m pip install -r "{REQUIREMENTS}"'
    return SetUpError(f"{text('not_installed')}\n\n    {command}\n\n{reason}")
