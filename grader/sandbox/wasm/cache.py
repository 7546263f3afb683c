"""Finds the built component, and builds it on first use.

It is machine code that runs with the grader's rights, so nobody else may be able to change it.
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from grader.sandbox.launch import launch
from grader.sandbox.layers import WASM_LIBRARIES
from grader.sandbox.packages import locate
from grader.sandbox.records import SandboxError
from grader.sandbox.wasm.layout import COMPILED, STANDARD_LIBRARY

SETTING = "GRADER_CACHE"
SANDBOX = Path(__file__).parents[1]
UNUSED_SECONDS = 30 * 24 * 3600
BUILT_FROM = ("building.py", "engine.py", "memory.wat", "sandbox.wit")
OUR_NAME = re.compile(r"[0-9a-f]{16}(\.[0-9a-f]{8})?")
CHECKSUM = "checksum"
ROOM_TO_BUILD = 150 * 2**20


def boot_folders() -> list[str]:
    return [
        str(SANDBOX),
        *(str(Path(locate(name) or "").parent) for name in (*WASM_LIBRARIES, "psutil")),
    ]


def built() -> Path:
    """The folder of the build for this grader. Making it takes about half a minute."""
    places = _places()
    for folder in (place / _name() for place in places):
        if _is_usable(folder):
            with suppress(OSError):
                os.utime(folder)
            return folder
    for place in places:
        with suppress(OSError):
            for each in (*reversed(place.parents), place):  # with `parents`, the umask would decide
                if not each.exists():
                    each.mkdir(0o755, exist_ok=True)
        if os.access(place, os.W_OK) and _is_private(place):
            try:
                return _build_once(place / _name())
            except OSError as error:
                raise SandboxError(f"The WebAssembly sandbox was not built: {error}") from error
    raise SandboxError(
        f"The WebAssembly sandbox cannot be kept in {places[0]}. "
        f"Set {SETTING} to a folder that only you can write in."
    )


def discard(folder: Path) -> None:
    """Without its component a build counts as missing, even if the rest cannot be deleted."""
    with suppress(OSError):
        (folder / COMPILED).unlink()
    shutil.rmtree(folder, ignore_errors=True)


def _places() -> list[Path]:
    from platformdirs import user_cache_path

    chosen = os.environ.get(SETTING)
    places = [Path(chosen)] if chosen else []
    places.append(user_cache_path("search-grader", appauthor=False))
    if sys.platform != "win32":  # for an account without a home
        places.append(Path(tempfile.gettempdir(), f"search-grader-{os.getuid()}"))
    return [Path(os.path.realpath(place), "wasm") for place in places]


def _is_usable(folder: Path) -> bool:
    try:
        changed_at = (folder / COMPILED).stat().st_mtime_ns
        return _is_private(folder) and _is_whole(folder, changed_at)
    except OSError:
        return False


@cache
def _is_whole(folder: Path, changed_at: int) -> bool:
    """A power cut or a cleaner of caches leaves damage that would look like a student's fault."""
    return (folder / CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    total = 0
    for path in (folder / COMPILED, *sorted((folder / STANDARD_LIBRARY).rglob("*.pyc"))):
        total = zlib.crc32(path.read_bytes(), total)
    return b"%08x" % total


def _is_private(path: Path) -> bool:
    """Whether only this user, or root, can change it. On Windows, the user's profile is so."""
    if sys.platform == "win32":
        return True
    inside = [path / COMPILED] if (path / COMPILED).exists() else []
    for each in (*inside, path, *path.parents):
        status = each.stat()
        is_sticky = status.st_mode & 0o1000 and each != path  # as /tmp is
        is_own_group = status.st_gid == os.getgid() == os.getuid()
        others = 0 if is_sticky else 0o002 if is_own_group else 0o022
        if status.st_uid not in (0, os.getuid()) or status.st_mode & others:
            return False
    return True


@cache
def _name() -> str:
    """Differs whenever the build would."""
    digest = hashlib.sha256(f"{sys.platform} {platform.machine()}".encode())
    for name in WASM_LIBRARIES:
        installed = Path(locate(name) or "").parent.glob(f"{name}-*.dist-info")
        digest.update(" ".join(sorted(each.name for each in installed)).encode())
    own = (SANDBOX / "wasm" / name for name in BUILT_FROM)
    for path in (*sorted((SANDBOX / "child").rglob("*.py")), *own):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _build_once(folder: Path) -> Path:
    from filelock import FileLock

    with FileLock(folder.with_suffix(".lock")):
        if not _is_usable(folder):
            _delete_unused(folder.parent)
            discard(folder)
            if shutil.disk_usage(folder.parent).free < ROOM_TO_BUILD:
                raise OSError(
                    f"it needs {ROOM_TO_BUILD >> 20} MB in {folder.parent}. "
                    f"Free some space, or name another folder in {SETTING}."
                )
            unfinished = folder.with_suffix(f".{os.urandom(4).hex()}")
            unfinished.mkdir(0o755)
            try:
                _build(unfinished)
                (unfinished / CHECKSUM).write_bytes(_checksum(unfinished))
                (unfinished / CHECKSUM).chmod(0o644)
                unfinished.rename(folder)
            finally:
                discard(unfinished)
    return folder


def _build(folder: Path) -> None:
    print("Building the WebAssembly sandbox, once. It takes about 30 s ", end="", file=sys.stderr)
    settings = {"boot": boot_folders(), "scratch": str(folder)}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with launch("wasm.building", settings, umask=0o022, **pipes) as process:
        try:
            said = _wait_with_dots(process)
        finally:
            process.kill()
            print(" done." if process.wait() == 0 else "", file=sys.stderr)
    if process.returncode:
        reason = said.decode(errors="replace").strip()[-2000:]
        raise SandboxError(f"The WebAssembly sandbox was not built: {reason}")


def _wait_with_dots(process: subprocess.Popen[bytes]) -> bytes:
    while True:
        print(".", end="", file=sys.stderr, flush=True)
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=2)[0]


def _delete_unused(place: Path) -> None:
    for each in place.iterdir():
        with suppress(OSError):
            if (
                OUR_NAME.fullmatch(each.name)
                and each.stat().st_mtime < time.time() - UNUSED_SECONDS
            ):
                discard(each)
