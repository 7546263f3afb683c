"""What a submission becomes: top-level statements to run, one at a time, in the sandbox."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from grader.result import AnswerCell

Version = tuple[int, int]
OLDEST_PYTHON: Version = (3, 10)
OWN_PYTHON: Version = sys.version_info[:2]

# What Python made of LaTeX in a string that reached the answer through another name.
_SWALLOWED = re.compile(r"[\a\b\f\r\v](?=[a-z])|\t(?=heta|imes|ext)")
_COMMANDS = {code: "\\" + letter for code, letter in zip("\a\b\f\r\t\v", "abfrtv")}


class Need(IntEnum):
    """Whether the text shows that an answer relies on a statement."""

    NONE = 0
    POSSIBLE = 1
    PLAIN = 2


class Statement(NamedTuple):
    """Plain Python for one top-level statement, which starts at `line` of its cell or file.

    It `binds` some names, and `changes` those and the ones whose values it fills in. If it ends
    the nth code cell, `output` is n: a kernel keeps its value as `_` and `Out[n]`. One that is
    `guarded` stands under `if __name__ == "__main__"`. `python` is set only if the statement needs
    a later version than our own, and that one is to be had.
    """

    file: str
    cell: int | None
    line: int
    source: str
    need: Need = Need.PLAIN
    binds: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    output: int = 0
    guarded: bool = False
    python: Version = OLDEST_PYTHON

    def position(self) -> tuple[str, int, int, str]:
        return self.file, self.cell or 0, self.line, self.source


@dataclass(frozen=True)
class Program:
    """`modules` are the student's other code files, and `files` their data, each by its path.

    `python` is the oldest version that can run it, where that is known to matter.
    """

    statements: tuple[Statement, ...]
    modules: dict[str, tuple[Statement, ...]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    python: Version = OLDEST_PYTHON

    def runs(self, statement: Statement) -> bool:
        """What stands under `if __name__ == "__main__"` runs only in the main file."""
        return not statement.guarded or statement in self.statements

    def without(self, dropped: Container[Statement]) -> Program:
        def kept(statements: Iterable[Statement]) -> tuple[Statement, ...]:
            return tuple(each for each in statements if each not in dropped)

        modules = {name: kept(statements) for name, statements in self.modules.items()}
        return replace(self, statements=kept(self.statements), modules=modules)

    def reworded(self, sources: Mapping[Statement, str]) -> Program:
        def new(statements: Iterable[Statement]) -> tuple[Statement, ...]:
            return tuple(
                each._replace(source=sources.get(each, each.source)) for each in statements
            )

        modules = {name: new(statements) for name, statements in self.modules.items()}
        return replace(self, statements=new(self.statements), modules=modules)


@dataclass(frozen=True)
class Wanted:
    """A name that an exercise asks for. `parameters` is None unless it is a function or a class.

    `starter` is a value's blank form, and `skeleton` that of a function or class. A written answer
    may be a `cell` of the notebook. `blank` is the exercise's blank notebook, if it has one.
    """

    name: str
    parameters: tuple[str, ...] | None = None
    starter: str = "None"
    is_prose: bool = False
    is_class: bool = False
    skeleton: str = ""
    cell: str | None = None
    exercise: str = ""
    blank: bytes = field(default=b"", repr=False)

    @property
    def is_code(self) -> bool:
        return self.parameters is not None


@dataclass(frozen=True)
class Prose:
    """A written answer as typed: its `string`, unevaluated, and the text `cells` under it.

    One that is a cell of the notebook has those cells in `shown`, and their `numbers`.
    """

    string: str = ""
    cells: str = ""
    shown: tuple[AnswerCell, ...] = ()
    numbers: tuple[int | None, ...] = ()

    def text(self, evaluated: str | None) -> str:
        """What the marker reads. `evaluated` is None if the answer's code gave no value."""
        string = self.string if evaluated is None else evaluated
        string = _SWALLOWED.sub(lambda found: _COMMANDS[found[0]], string).strip()
        # The same text in both places is given once.
        parts = [string] if string.split() == self.cells.split() else [string, self.cells]
        return "\n\n".join(filter(None, parts)).encode(errors="backslashreplace").decode()


@dataclass(frozen=True)
class BrokenStatement:
    """A syntax error. `source` is the line that has it, and `message` is Python's own.

    `names` are the answers that it costs or affects, directly or through a helper.
    `statement` is all the code that was left out for it.
    """

    file: str
    cell: int | None
    line: int
    source: str
    message: str
    names: tuple[str, ...]
    statement: str


@dataclass(frozen=True)
class Submission:
    """A file, read without running any of it. Texts are in the current language.

    `absent` holds each wanted name that has no answer, with the likely cause and its fix: never
    defined, still the starter, misspelt, in a text cell, or lost to a syntax error. `remarks`
    holds what else there is to say about a wanted name. `redefinitions` say which of several
    definitions counts, provided that they all run. `relies_on` has each answer's statements.
    `handout` is the stamp that the file gives in `HANDOUT`. `syntax_errors` are in file order.
    `prose` has an entry for each written answer. `parts` has one for each exercise with a blank
    notebook, by its id.
    """

    file: str
    program: Program
    declared_student: str = ""
    notes: tuple[str, ...] = ()
    absent: dict[str, str] = field(default_factory=dict)
    remarks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    redefinitions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    relies_on: dict[str, frozenset[Statement]] = field(default_factory=dict)
    handout: str = ""
    syntax_errors: tuple[BrokenStatement, ...] = ()
    prose: dict[str, Prose] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)

    def relied_on_by(self, answers: Iterable[str]) -> frozenset[Statement]:
        return frozenset().union(*(self.relies_on[name] for name in answers))


@dataclass(frozen=True)
class Part:
    """The `submission` as it stands where one exercise is checked. A later one has a later `place`.

    `below` is what the student wrote further down, unless it answers another exercise. `unanswered`
    has a reason for each name that holds only what other exercises left in it.
    """

    submission: Submission
    place: float = math.inf
    below: tuple[Statement, ...] = ()
    unanswered: dict[str, str] = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        """Whether the file shows no place of checking, so that all of it runs."""
        return self.place == math.inf


class Unreadable(Exception):
    """The file holds no work that can be graded. The message names the cause and the fix."""
