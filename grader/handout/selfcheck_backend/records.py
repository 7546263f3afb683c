"""The handout's file names and manifest, and the messages between `selfcheck` and this package."""

from __future__ import annotations

from typing import Any, Literal

import msgspec

NOTEBOOK = "homework.ipynb"
MODULE = "homework.py"
STATEMENTS = "statements.html"
REPORT = "report.html"
PACKAGE = "selfcheck"
MANIFEST = f"{PACKAGE}/handout.json"
PRACTICE = f"{PACKAGE}/practice.json"


class Borrowed(msgspec.Struct, frozen=True):
    """A large file of the material, by its name beside the notebook."""

    name: str
    digest: str


class Manifest(msgspec.Struct, frozen=True):
    """What a handout records about itself.

    `entries` are the handout's top-level names; `starters` the digests of the files that
    students may write in. `borrowed` has the files that the kit lacks, by their paths in it.
    `deepest` is the file with the longest path, which is the first to be lost in unpacking.
    """

    name: str
    lang: str
    student: str
    entries: list[str]
    starters: dict[str, str]
    borrowed: dict[str, Borrowed] = {}
    deepest: str = ""


class Practice(msgspec.Struct, frozen=True):
    """Which practice is asked for. A notebook gives `number` and `answer`, a terminal the rest."""

    topics: list[str] = []
    number: str = "1"
    answer: str | None = None
    count: int = 5
    seed: str | None = None
    ask: bool = True
    listing: bool = False
    out: str | None = None


class Source(msgspec.Struct, frozen=True):
    """A file or a cell in which watched code ran. A cell has the number shown beside it."""

    name: str
    cell: int | None
    text: str


class Watch(msgspec.Struct, frozen=True):
    """A call that the student's kernel has watched.

    It took `count` steps, of which `events` are those from step `first` on. The course's module
    `painter` reads them and the `summary`. `detail` is the value, the error or the limit that goes
    with the `ending`.
    """

    first: int
    count: int
    events: list[Any]
    trace: Any
    sources: dict[str, Source]
    printed: str
    painter: str
    summary: Any
    ending: Literal["returned", "exhausted", "raised", "interrupted", "steps", "lines", "seconds"]
    detail: str = ""


class Request(msgspec.Struct, frozen=True):
    """What a student asked `selfcheck` to do.

    From a notebook come `history` (the cells that were run) and `opened` (its path). `saved` is the
    notebook itself, where its host keeps it off this machine. The course's module `painter` draws
    a `sketch`.
    """

    action: Literal["check", "show", "hand-in", "practice", "practice-session", "draw", "watch"]
    folder: str
    cwd: str
    exercises: list[str] = []
    file: str | None = None
    history: list[str] | None = None
    opened: str | None = None
    saved: Any = None
    writes_page: bool = False
    practice: Practice = Practice()
    watch: Watch | None = None
    painter: str = ""
    sketch: Any = None


class Reply(msgspec.Struct):
    """What `selfcheck` shows. `complaints` says why each check fails, or has an empty text."""

    ok: bool
    text: str
    html: str = ""
    complaints: dict[str, str] = {}
    packed: str = ""
