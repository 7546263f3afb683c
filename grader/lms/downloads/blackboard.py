"""Blackboard: Lab 1_aquill_attempt_2026-03-04-17-05-09_lab1.ipynb, and a receipt beside it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person

# The word "attempt" follows the interface's language.
_PATH = re.compile(
    r"(?P<head>[^/]+?_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>[^/]+))"
)
_NAME = re.compile(r"\W*\w+\s*:\s*(?P<name>.*?)\s*\((?P<username>[^()]+)\)\s*")
_INDENTED = re.compile(r"^[ \t]+[^:\n]+:[ \t]*(.+?)\s*$", re.MULTILINE)
LARGEST_RECEIPT = 1 << 20


@dataclass
class _Attempt:
    receipt: Entry | None = None
    files: dict[str, Entry] = field(default_factory=dict)


def senders(entries: Sequence[Entry]) -> list[Sender]:
    by_head: dict[str, dict[str, _Attempt]] = defaultdict(lambda: defaultdict(_Attempt))
    for entry in entries:
        if found := _PATH.fullmatch(entry.path):
            attempt = by_head[found["head"]][found["time"]]
            if found["file"]:
                attempt.files[found["file"]] = entry
            else:
                attempt.receipt = entry
    found_senders, title_length = [], _title_length(by_head)
    for head, attempts in by_head.items():
        name, username, handed_in = "", head[title_length:], []
        for time, attempt in sorted(attempts.items()):
            receipt = _text(attempt.receipt)
            stated = _NAME.fullmatch(receipt.partition("\n")[0])
            if stated and head.endswith(f"_{stated['username']}"):
                name, username = stated["name"], stated["username"]
            handed_in.append(HandIn(_files(attempt, receipt), _time(time)))
        found_senders.append(Sender(username, Person(name, {"username": username}), handed_in))
    return found_senders


def is_receipt(path: str) -> bool:
    found = _PATH.fullmatch(path)
    return found is not None and not found["file"]


def _title_length(heads: Collection[str]) -> int:
    """Both the title and a username may hold underscores, but every file has the same title."""
    words = zip(*(head.split("_")[:-1] for head in heads))
    return sum(len(same[0]) + 1 for same in takewhile(lambda each: len(set(each)) == 1, words))


def _text(receipt: Entry | None) -> str:
    # Without its receipt an attempt only lacks the student's name.
    with suppress(Exception):
        if receipt and receipt.size <= LARGEST_RECEIPT:
            return receipt.read().decode(errors="replace")
    return ""


def _files(attempt: _Attempt, receipt: str) -> dict[str, Entry]:
    if not attempt.files and attempt.receipt:
        return {"receipt.txt": attempt.receipt}
    # The receipt lists each file's original name, then its name in the download.
    listed = _INDENTED.findall(receipt)
    originals = dict(zip(listed[1:], listed))
    renamed = {originals.get(entry.path, name): entry for name, entry in attempt.files.items()}
    return renamed if len(renamed) == len(attempt.files) else attempt.files


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return None
