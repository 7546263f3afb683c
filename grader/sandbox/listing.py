"""Numbers a program's statements for the child, and maps its reports to the student's lines."""

from __future__ import annotations

import builtins
from collections.abc import Container, Iterable, Mapping
from pathlib import PurePosixPath
from typing import Any, cast, get_args

from grader.result import Location
from grader.sandbox.child.faults import MAX_FRAMES, MAX_TEXT
from grader.sandbox.child.plain import ADDRESS, printable
from grader.sandbox.child.wire import RawFault, Step, command
from grader.sandbox.records import Fault, FaultKind
from grader.sandbox.time_shares import DEMO, share_of
from grader.submission.program import Need, Program, Statement

KINDS = get_args(FaultKind)
MAX_PRINTED = 5000


def place_of(statement: Statement) -> str:
    """The file name that the statement is compiled under."""
    file = printable(statement.file).replace("\0", "")
    return file if statement.cell is None else f"{file}, cell {statement.cell}"


def tidy(text: str, scratch: str, length: int = MAX_PRINTED) -> str:
    """Removes what differs between runs from a text: the scratch folder and memory addresses."""
    return text and ADDRESS.sub("", text[:length].replace(scratch, "."))


class Listing:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.statements: list[Statement] = []
        self._main = self._number(program.statements)
        self._modules = {name: self._number(each) for name, each in program.modules.items()}
        self._lines: dict[tuple[str, int], Location] | None = None
        self.shares = [share_of(each) for each in self.statements]

    def _number(self, statements: Iterable[Statement]) -> range:
        first = len(self.statements)
        self.statements += statements
        return range(first, len(self.statements))

    def command(
        self, left_out: Container[int], awaits: Mapping[int, Iterable[str]], memory_mb: int
    ) -> bytes:
        def step(number: int) -> Step:
            each = self.statements[number]
            code = place_of(each), each.line, each.source, each.binds, each.output, each.guarded
            need = self.shares[number] is DEMO, each.need is Need.PLAIN
            return Step(number, *code, *need, frozenset(awaits.get(number, ())))

        def kept(numbers: range) -> list[tuple[Any, ...]]:
            return [tuple(step(number)) for number in numbers if number not in left_out]

        file = PurePosixPath(self.statements[0].file).name if self._main else "main.py"
        modules = {name: kept(numbers) for name, numbers in self._modules.items()}
        return command(kept(self._main), modules, file, self.program.files, memory_mb)

    def fault(self, raw: RawFault, scratch: str) -> Fault:
        if raw.kind not in KINDS:
            return Fault("crash")
        frames = (self.locate(*frame) for frame in raw.frames[:MAX_FRAMES])
        name, text = raw.type_name[:100], raw.text
        if name and not self._is_written(name):
            name, text = "Exception", f"{name}: {text}"
        return Fault(
            cast(FaultKind, raw.kind),
            name,
            tidy(text, scratch, MAX_TEXT),
            tuple(filter(None, frames)),
        )

    def _is_written(self, name: str) -> bool:
        """Reports show an error's type, so a class named after a hidden input would leak it."""
        return hasattr(builtins, name) or any(name in each.source for each in self.statements)

    def code_at(self, lines: Iterable[tuple[str, int]]) -> list[Location]:
        """The whole of each top-level statement that has one of these lines, indented."""
        wanted, code = set(lines), []
        for each in self.statements:
            place, numbered = place_of(each), list(enumerate(each.source.split("\n"), each.line))
            if any((place, number) in wanted for number, _ in numbered):
                code += [
                    Location(each.file, each.cell, number, printable(text.rstrip()))
                    for number, text in numbered
                ]
        return code

    def locate(self, place: str, line: int) -> Location | None:
        if self._lines is None:
            self._lines = {
                (place_of(each), number): Location(each.file, each.cell, number, text.strip())
                for each in reversed(self.statements)
                for number, text in enumerate(each.source.split("\n"), each.line)
            }
        return self._lines.get((place, line))
