"""Install what the grader needs, once, in its own folder. The student's Python is untouched."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import sysconfig
import zlib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from . import notebook
from .texts import HERE, text
from .waiting import run

OLDEST_PYTHON = (3, 10)
REQUIREMENTS = HERE / "requirements.txt"
# The Microsoft Store's Python sets --user, and some people set --prefix. Both clash with --target.
_PIP_OPTIONS = (
    "--no-user",
    "--prefix=",
    "--no-input",
    "--disable-pip-version-check",
    "--prefer-binary",
)
# An interrupted installation must not pass for a whole one.
_FINISHED = ".finished"
_LONGEST_WINDOWS_PATH, _ROOM_FOR_LIBRARIES = 259, 150


class SetUpError(Exception):
    """The message says what to do."""


def prepare() -> Path | None:
    """The folder to import from, or None where this Python already has everything."""
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(text("old_python", version=sys.version.split()[0]))
    require_whole_handout()
    # Only these are installed, since a course's own libraries can be very large.
    lacking = [each for each in requirements() if not is_met(each)]
    if not lacking:
        return None
    # Compiled libraries suit one Python on one system, and a handout travels between machines.
    machine = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    store, key = _store(), format(zlib.crc32(" ".join([machine, *lacking]).encode()), "08x")
    if finished := next(store.glob(f"{key}-*/{_FINISHED}"), None):
        return finished.parent
    print(text("installing"), file=sys.stderr, flush=True)
    try:
        return _install(store, key, lacking)
    except OSError as error:
        raise _not_installed(str(error)) from error


def requirements() -> list[str]:
    """Those for this system. The only marker that is understood is `sys_platform != 'NAME'`."""
    lines = (line.partition(";") for line in REQUIREMENTS.read_text("utf-8").splitlines())
    return [each for each, _, marker in lines if each and f"!= '{sys.platform}'" not in marker]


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


def require_whole_handout() -> None:
    """Windows skips a file whose path is too long, and a check would then fail for no reason."""
    try:
        deepest = HERE.parent / json.loads((HERE / "handout.json").read_bytes())["deepest"]
    except (OSError, ValueError):
        raise SetUpError(text("incomplete", folder=HERE.parent)) from None
    for path in (deepest, HERE / REQUIREMENTS.name, HERE / "texts.json"):
        if not path.is_file():
            problem = "too_deep" if len(str(path)) > _LONGEST_WINDOWS_PATH else "incomplete"
            raise SetUpError(text(problem, folder=HERE.parent))


def _store() -> Path:
    """In the handout, unless the libraries' own long names would not fit there on Windows."""
    if os.name == "nt" and len(str(HERE)) + _ROOM_FOR_LIBRARIES > _LONGEST_WINDOWS_PATH:
        return Path.home() / ".selfcheck-libraries"
    return HERE / ".libraries"


def _install(store: Path, key: str, lacking: list[str]) -> Path:
    """In place, since Windows renames no folder while OneDrive or an antivirus reads in it."""
    folder = store / f"{key}-{os.urandom(2).hex()}"
    folder.mkdir(parents=True)
    try:
        command = [*_installer(), "--quiet", "--target", str(folder), *lacking]
        done = run(
            command, folder, PIP_REQUIRE_VIRTUALENV="0", PIP_REQUIRE_VENV="0", PYTHONUTF8="1"
        )
        if done.returncode:
            raise _not_installed("\n".join(done.stderr.decode(errors="replace").splitlines()[-5:]))
        (folder / _FINISHED).touch()
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _installer() -> list[str]:
    """An environment that uv or an editor made may have no pip, but Python carries a copy."""
    pip = ["-m", "pip"]
    if not find_spec("pip"):
        if shutil.which("uv"):
            return ["uv", "pip", "install", "--python", sys.executable]
        if wheel := next(Path(sysconfig.get_path("stdlib")).glob("ensurepip/*/pip-*.whl"), None):
            pip = [str(wheel / "pip")]
    return [sys.executable, *pip, "install", *_PIP_OPTIONS]


def _not_installed(reason: str) -> SetUpError:
    """Without quotes, which PowerShell, cmd and a notebook would each read in their own way."""
    pip = "%pip" if notebook.history() is not None else f"{_python_command()} -m pip"
    command = f"{pip} install -r {HERE.name}/{REQUIREMENTS.name}"
    return SetUpError(f"{text('not_installed')}\n\n    {command}\n\n{reason}")


def _python_command() -> str:
    for name in ("python", "python3"):
        if (found := shutil.which(name)) and Path(found).parent == Path(sys.executable).parent:
            return name
    return "py" if shutil.which("py") and sys.prefix == sys.base_prefix else f'"{sys.executable}"'
