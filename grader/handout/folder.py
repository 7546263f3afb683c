"""Write a handout to a folder, and never over somebody's work."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

import msgspec

from grader.errors import GraderError
from grader.handout.selfcheck_backend.material import digest
from grader.handout.selfcheck_backend.records import MANIFEST, PACKAGE, Manifest
from grader.handout.shipping import Files


def write_handout(files: Files, out: Path) -> None:
    """Writes the files to `out`. An earlier handout there is replaced whole."""
    earlier = _earlier_entries(out)
    for name in sorted({path.partition("/")[0] for path in files} - earlier):
        if os.path.lexists(out / name):
            raise _would_lose(out / name)
    # The manifest stays, and is written first, so that a release that is cut short can be run
    # again. On Windows, a file that a kernel has loaded is enough to cut it short.
    for path in (out / PACKAGE, out / MANIFEST):
        if _is_link(path):
            path.unlink()
    doomed = [path for path in out.glob("*") if path.name in earlier - {PACKAGE}]
    doomed += [path for path in out.glob(f"{PACKAGE}/*") if path != out / MANIFEST]
    for path in doomed:
        if path.is_dir() and not _is_link(path):
            shutil.rmtree(path)
        else:
            path.unlink()
    for name in sorted(files, key=lambda name: name != MANIFEST):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(files[name])


def _is_link(path: Path) -> bool:
    """A junction of Windows's too, which `is_symlink` takes for a folder."""
    return path.is_symlink() or path.resolve() != path.parent.resolve() / path.name


def _earlier_entries(out: Path) -> set[str]:
    try:
        manifest = msgspec.json.decode((out / MANIFEST).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        return set()
    for name, blank in manifest.starters.items():
        if (out / name).exists() and digest((out / name).read_bytes()) != blank:
            raise _would_lose(out / name)
    return set(manifest.entries)


def _would_lose(path: Path) -> GraderError:
    return GraderError(f"{path} would be overwritten. Move it away, or give another --out.")
