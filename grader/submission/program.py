"""What a submission becomes: top-level statements to run, one at a time, in the sandbox."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Statement:
    """Plain Python for one top-level statement, which starts at `line` of its cell or file."""

    file: str
    cell: int | None
    line: int
    source: str


@dataclass(frozen=True)
class Program:
    """`modules` are the student's own helpers, by dotted name; `files` their data, by path."""

    statements: tuple[Statement, ...]
    modules: dict[str, tuple[Statement, ...]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Wanted:
    """A name that an exercise asks for. `parameters` is None unless it is a function."""

    name: str
    parameters: tuple[str, ...] | None = None
    starter: str = "None"


@dataclass(frozen=True)
class Broken:
    """A syntax error. `source` is the line at fault, and `message` is Python's own.

    `names` are the answers that it costs or affects, directly or through a helper.
    """

    file: str
    cell: int | None
    line: int
    source: str
    message: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Submission:
    """A file, read without running any of it. Texts are in the current language.

    `absent` holds each wanted name that has no answer, with the likely cause and its fix: never
    defined, still the starter, misspelt, in a text cell, or lost to a syntax error. `remarks`
    holds what else there is to say about a wanted name, such as its being defined twice.
    `as_written` has another reading for each answer whose helpers a later exercise replaced.
    `handout` is the stamp that the file gives in `HANDOUT`. `syntax_errors` are in file order.
    """

    file: str
    program: Program
    declared_student: str = ""
    notes: tuple[str, ...] = ()
    absent: dict[str, str] = field(default_factory=dict)
    remarks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    as_written: dict[str, Submission] = field(default_factory=dict)
    handout: str = ""
    syntax_errors: tuple[Broken, ...] = ()


class Unreadable(Exception):
    """The file holds no work that can be graded. The message names the cause and the fix."""
