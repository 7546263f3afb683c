"""Canvas: quillada_LATE_4021_88310_lab1.ipynb (name, user id, attachment id, file)."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.classroom.download import Entry, HandIn, Sender
from grader.classroom.people import Person

_ANONYMOUS = re.compile(
    r"(?P<name>)(?P<late>LATE_)?(?P<user>anon_[^\W_]+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>[^/]+)|(?P<text>(?:text|link)\.html))"
)
# The look-ahead leaves the 1 of team_1_4021_88310_lab1.py in the name.
_NAMED = re.compile(
    r"(?P<name>[^/]*?)_(?P<late>(?:LATE|late)_)?"
    r"(?!\d{1,3}_\d{4,}_\d{4,}_|\d{1,2}_\d{3,}_\d{3,}_)(?P<user>\d+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>[^/]+)|(?P<text>(?:text|link)\.html))"
)
_COPY = re.compile(r"-\d+(?=\.\w+$)")


class Attachment(NamedTuple):
    """One uploaded file. `user` is a number, or `anon_` and an anonymous id."""

    user: str
    id: str
    name: str

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def attachment_at(path: str) -> Attachment | None:
    """None for a text entry or a link."""
    found = _parsed(path)
    if found is None or not found["attachment"]:
        return None
    return Attachment(found["user"], found["attachment"], found["file"])


def senders(entries: Sequence[Entry]) -> list[Sender]:
    by_user = defaultdict(list)
    for entry in entries:
        if found := _parsed(entry.path):
            by_user[found["user"]].append((found, entry))
    return [_sender(user, files) for user, files in by_user.items()]


def _parsed(path: str) -> re.Match[str] | None:
    return _ANONYMOUS.fullmatch(path) or _NAMED.fullmatch(path)


def _sender(user: str, files: list[tuple[re.Match[str], Entry]]) -> Sender:
    files.sort(key=lambda each: int(each[0]["attachment"] or 0))
    names = [found["file"] or found["text"] for found, _ in files]
    originals = Counter(_COPY.sub("", name) for name in names)
    attempts = [HandIn()]
    for name, (found, entry) in zip(names, files):
        # helper-1.py is helper.py handed in again, but part-1.py and part-2.py are two files.
        original = _COPY.sub("", name)
        if original in names or (originals[original] == 1 and len(files) > 1):
            name = original
        if name in attempts[-1].files:
            attempts.append(HandIn(dict(attempts[-1].files)))
        attempts[-1].files[name] = entry
        attempts[-1].late = bool(found["late"])
    return Sender(user, Person(files[0][0]["name"], {"lms": user}), attempts)
