"""What goes to a worker and what comes back. Both are plain JSON through `msgspec.json`."""

from __future__ import annotations

import hashlib
import zlib

import msgspec

from grader.result import Disclosure, Result
from grader.workers.summary import Summary, summarise


class Job(msgspec.Struct, frozen=True, kw_only=True):
    """One submission to grade. `content` is one file, or a zip of several.

    `exercises` is used when `assignment` is empty. A worker whose course has another
    `fingerprint` refuses the job; an empty one suits any. With a `disclosure`, the worker also
    renders the pages at that level. `attempt` is the caller's own number for the job.
    `secret` is that of the job's class, so a worker needs none of its own. `try_number` counts
    the times that the caller has sent it.
    """

    file: str
    content: bytes
    assignment: str = ""
    exercises: tuple[str, ...] = ()
    student: str = ""
    aliases: tuple[str, ...] = ()
    secret: str | None = None
    lang: str = "en"
    fingerprint: str = ""
    disclosure: Disclosure | None = None
    attempt: int = 0
    try_number: int = 1

    @property
    def stamp(self) -> str:
        return grading_stamp(
            self.fingerprint, self.secret, [self.student, *self.aliases], self.lang
        )


class Pages(msgspec.Struct, frozen=True):
    """The student's report and result.json, and the staff's report where it shows more."""

    report: bytes
    result: bytes
    staff_report: bytes = b""


class Outcome(msgspec.Struct, frozen=True):
    """A staff result, packed by the worker so that its caller has only bytes to store."""

    summary: Summary
    packed: bytes
    pages: Pages | None = None

    @classmethod
    def of(cls, result: Result, pages: Pages | None = None) -> Outcome:
        return cls(summarise(result), zlib.compress(result.to_json(), 1), pages)

    @property
    def result(self) -> Result:
        return unpack(self.packed)


def unpack(packed: bytes) -> Result:
    return Result.from_json(zlib.decompress(packed))


def grading_stamp(fingerprint: str, secret: str | None, ids: list[str], lang: str) -> str:
    """The same submission under the same stamp has the same result."""
    return hashlib.sha256(msgspec.json.encode([fingerprint, secret, ids, lang])).hexdigest()[:32]
