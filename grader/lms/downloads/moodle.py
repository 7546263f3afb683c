"""Moodle: Ada Quill_5512_assignsubmission_file/lab1.ipynb (name, participant or group number)."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person

_PATH = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<number>\d+))?_+assignsubmission_(?P<plugin>[a-z0-9]+)(?:_?/|_)(?P<file>.+)"
)
_ZIPPING = timedelta(seconds=4)


def senders(entries: Sequence[Entry]) -> list[Sender]:
    by_number = defaultdict(list)
    for entry in entries:
        if found := _PATH.fullmatch(entry.path):
            by_number[found["number"] or found["name"]].append((found, entry))
    # Blind marking gives everyone the word for "participant" as a name.
    names = {files[0][0]["name"] for files in by_number.values()}
    blind = names == {"Participant"} or (len(names) == 1 and len(by_number) > 2)
    # Where a whole class has one time, it is that of the zipping.
    times = [e.stamped for files in by_number.values() for _, e in files if e.stamped]
    has_times = len(by_number) == 1 or (times and max(times) - min(times) > _ZIPPING)
    found_senders = []
    for key, files in by_number.items():
        first = files[0][0]
        ids = {"participant": first["number"]} if first["number"] else {}
        attempt = HandIn({found["file"]: entry for found, entry in files})
        if has_times:
            attempt.saved_at = max(filter(None, (e.stamped for _, e in files)), default=None)
        found_senders.append(Sender(key, Person("" if blind else first["name"], ids), [attempt]))
    return found_senders
