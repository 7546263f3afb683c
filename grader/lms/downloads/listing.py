"""List the files of a zip or a folder alike, without unpacking anything."""

from __future__ import annotations

import os
import re
import sys
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from grader.classroom.download import Entry
from grader.errors import GraderError

CLUTTER = {
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".git",
    ".gitkeep",
    ".ipynb_checkpoints",
    "__pycache__",
    ".venv",
    "site-packages",
}
MOST_FILES = 1_000_000
_UTF8_FLAG = 0x800


@contextmanager
def listing(path: Path, leave_out: Path | None = None) -> Iterator[tuple[list[Entry], list[str]]]:
    """The readable files, and the paths of links and other things that are not files."""
    if path.is_dir():
        entries: list[Entry] = []
        skipped: list[str] = []
        _walk(_in_full(path), "", leave_out and _in_full(leave_out), entries, skipped)
        yield entries, skipped
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise GraderError(
            f"{path} is neither a folder nor a whole zip file. If it is a download, fetch it "
            "again. To grade one file, use `grader grade`."
        ) from error
    with archive:
        members = [(_parts(info), info) for info in archive.infolist()]
        files = [
            Entry("/".join(parts), info.file_size, partial(archive.read, info), _time(info))
            for parts, info in members
            if parts and not info.filename.endswith(("/", "\\")) and not any(map(is_clutter, parts))
        ]
        yield sorted(files, key=lambda entry: entry.path), []


def _in_full(path: Path) -> Path:
    """Only in this form does Windows open a long path, aux.py, or a name that ends in a dot."""
    full = str(path.resolve())
    if sys.platform == "win32" and not full.startswith("\\\\?\\"):
        full = rf"\\?\UNC{full[1:]}" if full.startswith("\\\\") else rf"\\?\{full}"
    return Path(full)


def _walk(
    folder: Path, prefix: str, leave_out: Path | None, entries: list[Entry], skipped: list[str]
) -> None:
    try:
        children = sorted(os.scandir(folder), key=lambda child: child.name)
    except OSError:
        if not prefix:
            raise
        skipped.append(prefix)
        return
    for child in children:
        path, name = (
            Path(child.path),
            prefix + _tidy(os.fsencode(child.name).decode(errors="replace")),
        )
        if is_clutter(child.name) or path == leave_out:
            continue
        # A link inside a student's folder could point at the reference, or at a classmate's work.
        if child.is_symlink() and prefix:
            skipped.append(name)
        elif child.is_dir():
            _walk(path, f"{name}/", leave_out, entries, skipped)
        elif child.is_file():
            entries.append(Entry(name, child.stat().st_size, path.read_bytes))
        else:
            skipped.append(name)
        if len(entries) > MOST_FILES:
            raise GraderError(f"The folder holds over {MOST_FILES:,} files. Is it the right one?")


def _parts(info: zipfile.ZipInfo) -> list[str]:
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG:
        # macOS and some LMSs write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = _tidy(name).replace("\\", "/").split("/")
    return [part for part in parts if part not in ("", ".", "..")]


def _time(info: zipfile.ZipInfo) -> datetime | None:
    """A zip that was given no times has those of 1980."""
    with suppress(ValueError):
        return datetime(*info.date_time) if info.date_time[0] > 1980 else None
    return None


def _tidy(name: str) -> str:
    return re.sub("[\x00-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", name))


def is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith(("._", "~$"))
