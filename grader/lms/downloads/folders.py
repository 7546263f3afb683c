"""nbgrader's submitted/<student>/<assignment>/ tree, and plain folders."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person
from grader.errors import GraderError
from grader.lms.timestamps import parse_timestamp

TIMESTAMP = "timestamp.txt"
# A PDF is somebody's mistake, and earns a row. A stray notes.txt does not.
_HANDED_IN = re.compile(
    r"(?P<stem>.+?)\.((ipynb|py)(\.\w+)?|zip|pdf|docx?|odt|html?|rar|7z|tar|tar\.gz|tgz)",
    re.IGNORECASE,
)
_NOT_A_NAME = {"index", "readme"}


def nbgrader_senders(entries: Sequence[Entry], folder: str, chosen: bool) -> list[Sender]:
    """`folder` names the assignment to take. Unless it was `chosen`, a lone other one will do."""
    prefix = "submitted/" * any(entry.path.startswith("submitted/") for entry in entries)
    tree = defaultdict[str, dict[str, dict[str, Entry]]](lambda: defaultdict(dict))
    for entry in entries:
        parts = entry.path.removeprefix(prefix).split("/", 2)
        if len(parts) == 3 and entry.path.startswith(prefix):
            tree[parts[1]][parts[0]][parts[2]] = entry
    if tree and folder not in tree:
        if chosen or len(tree) > 1:
            names = ", ".join(sorted(tree))
            raise GraderError(
                f"Say which of nbgrader's assignments to take: --folder NAME ({names})."
            )
        [folder] = tree
    found = []
    for student, files in tree[folder].items():
        time = _timestamp(files.pop(TIMESTAMP, None))
        found.append(Sender(student, Person(ids={"any": student}), [HandIn(files, time)]))
    return found


def plain_senders(entries: Sequence[Entry]) -> list[Sender]:
    """A file or a folder a student. alice.py and alice.pdf are both Alice's."""
    found: dict[str, Sender] = {}
    for entry in entries:
        owner, _, name = entry.path.partition("/")
        doubtful = False
        if not name:
            known = _HANDED_IN.fullmatch(owner)
            name, owner = owner, known["stem"] if known else owner.rpartition(".")[0] or owner
            doubtful = not known or owner.casefold() in _NOT_A_NAME
        sender = found.setdefault(
            owner, Sender(owner, Person(ids={"any": owner}), [HandIn()], True)
        )
        sender.attempts[0].files[name] = entry
        sender.doubtful &= doubtful
    return list(found.values())


def _timestamp(entry: Entry | None) -> datetime | None:
    with suppress(Exception):
        if entry and entry.size < 1000:
            return parse_timestamp(entry.read().decode("utf-8-sig"))
    return None
