"""What Canvas called each sender's files. It takes a report back only under the ids in them."""

from __future__ import annotations

import hashlib

import msgspec

from grader.classroom.download import HandIn
from grader.classroom.gradebook import ClassBook, Upload

_SETTING = "files in canvas"


class Original(msgspec.Struct, array_like=True):
    """The paths of a sender's files in the download, and the digest of the attempt they made."""

    paths: list[str]
    digest: str

    @classmethod
    def of(cls, hand_in: HandIn, upload: Upload) -> Original:
        paths = [entry.path for entry in hand_in.files.values()]
        return cls(paths, hashlib.sha256(upload.content).hexdigest())


def stored_originals(book: ClassBook) -> dict[str, Original]:
    """By the sender's key in the class."""
    return book.settings.recall(_SETTING, dict[str, Original]) or {}


def store_originals(book: ClassBook, originals: dict[str, Original]) -> None:
    book.settings.remember(_SETTING, stored_originals(book) | originals)
