"""Recognise a bulk download, and say whose each file is."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.classroom.download import Download, Entry, Sender
from grader.errors import GraderError
from grader.lms.downloads import (
    blackboard,
    brightspace,
    canvas,
    folders,
    gradescope,
    manifest,
    moodle,
)
from grader.lms.downloads.listing import listing

# The most distinctive names come first.
READERS = {
    "grader": manifest.senders,
    "gradescope": gradescope.senders,
    "moodle": moodle.senders,
    "blackboard": blackboard.senders,
    "brightspace": brightspace.senders,
    "canvas": canvas.senders,
}
_OWN_FILES = {
    "grader": (manifest.MANIFEST, manifest.SHEET),
    "gradescope": (gradescope.METADATA,),
    "brightspace": ("index.html",),
}
_WRAPPER = re.compile(
    r"submi|download|export|class|students|hand-?ins|rendus|devoirs", re.IGNORECASE
)


@contextmanager
def open_download(
    path: Path,
    source: str | None = None,
    *,
    assignment: str = "",
    folder: str = "",
    leave_out: Path | None = None,
) -> Iterator[Download]:
    """`source` forces a layout. `folder`, or else `assignment`, picks among nbgrader's."""
    with listing(path, leave_out) as (entries, skipped):
        name = path.resolve().name
        while True:
            kind, senders = _recognise(entries, source, name, folder or assignment, bool(folder))
            top = _wrapper(entries) if kind == "plain" or not senders else None
            if top is None:
                break
            name = top
            inside = [entry for entry in entries if entry.path.startswith(f"{top}/")]
            skipped += [entry.path for entry in entries if "/" not in entry.path]
            entries = [replace(entry, path=entry.path[len(top) + 1 :]) for entry in inside]
        if not senders:
            laid_out = f" named as {source} names them" if source else ""
            raise GraderError(f"{path} holds no submissions{laid_out}.")
        yield Download(kind, senders, skipped + _strays(kind, entries, senders))


def _recognise(
    entries: Sequence[Entry], source: str | None, name: str, folder: str, chosen: bool
) -> tuple[str, list[Sender]]:
    if source in READERS:
        return source, READERS[source](entries)
    if source is None:
        everyone = folders.plain_senders(entries)
        for kind, read in READERS.items():
            senders = read(entries)
            taken = _taken(senders)
            others = [each for each in everyone if not each.doubtful and not _taken([each]) & taken]
            # A few plain files may look like Canvas's by chance. The others' names cannot.
            if senders and (kind != "canvas" or len(senders) >= len(others)):
                return kind, senders
    if source == "nbgrader" or (source is None and _is_nbgrader(entries, name)):
        return "nbgrader", folders.nbgrader_senders(entries, folder, chosen)
    return "plain", folders.plain_senders(entries)


def _is_nbgrader(entries: Sequence[Entry], name: str) -> bool:
    paths = [entry.path.split("/") for entry in entries]
    if any(parts[0] == "submitted" and len(parts) > 3 for parts in paths):
        return True
    deep = sum(len(parts) > 2 for parts in paths)
    stamped = any(parts[2:] == [folders.TIMESTAMP] and parts[0] != "submitted" for parts in paths)
    return stamped or (name == "submitted" and deep * 2 > len(paths))


def _wrapper(entries: Sequence[Entry]) -> str | None:
    """The one folder that holds the whole class, unless it looks like one student's own."""
    owners = [each for each in folders.plain_senders(entries) if not each.doubtful]
    inside = [entry.path.split("/")[1:] for entry in entries if "/" in entry.path]
    if len(owners) != 1 or not inside:
        return None
    children = {parts[0] for parts in inside}
    several = len(children) > 2 or len({PurePosixPath(each).suffix for each in children}) < len(
        children
    )
    nested = all(len(parts) > 1 for parts in inside) or "submitted" in children
    named = _WRAPPER.search(owners[0].key) or {gradescope.METADATA, manifest.MANIFEST} & children
    return owners[0].key if several or nested or named else None


def _taken(senders: Sequence[Sender]) -> set[Entry]:
    return {
        entry for each in senders for attempt in each.attempts for entry in attempt.files.values()
    }


def _strays(kind: str, entries: Sequence[Entry], senders: Sequence[Sender]) -> list[str]:
    taken = _taken(senders)
    left = [entry.path for entry in entries if entry not in taken]
    if kind == "nbgrader":
        # The rest of its tree is other assignments, or the course itself.
        prefix = "submitted/" * any(entry.path.startswith("submitted/") for entry in entries)
        return [p for p in left if p.startswith(prefix) and p.removeprefix(prefix).count("/") < 2]
    if kind == "blackboard":
        return [path for path in left if not blackboard.is_receipt(path)]
    return [path for path in left if path not in _OWN_FILES.get(kind, ())]
