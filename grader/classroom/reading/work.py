"""The files of one attempt, opened for a person to read. Nothing in them is run."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.i18n import language
from grader.notebooks import without_hints
from grader.result import Location
from grader.submission.archives import Contents, display_name, is_zip
from grader.submission.documents import Cell, clean_text, read_document
from grader.submission.limits import Allowance
from grader.submission.program import Unreadable
from grader.submission.reading import CODE_NAME

MOST_FILES = 100
# Of a file that is neither a notebook nor a module.
_TEXT_BYTES = 100_000
_SALVAGED_CELLS = 2000
_BINARY = re.compile(rb"[\0-\x08\x0e-\x1a]|\A%PDF-")
_SOURCE = re.compile(r'"source": *\[?((?:\s*"[^"\\\n]*(?:\\.[^"\\\n]*)*",?)+)')


class Place(NamedTuple):
    """A line, numbered as results number it. A text cell is its own line 1."""

    file: str
    cell: int | None
    line: int


@dataclass(frozen=True)
class WorkFile:
    """Any other than Python has its text in one cell. `problem` says why code is unreadable."""

    name: str
    data: bytes
    cells: tuple[Cell, ...] = ()
    is_python: bool = False
    problem: str = ""


@dataclass(frozen=True)
class Work:
    """`files` are the first of the `contents`, code first. Pages number them from 0."""

    files: list[WorkFile]
    contents: dict[str, bytes] = field(default_factory=dict)

    def location(self, file: str | int, cell: int | None, line: int) -> Location | None:
        """The line with its source, if there is one. `file` is a name, or a page's number."""
        for number, each in enumerate(self.files):
            if file in (number, each.name):
                for found in (one for one in each.cells if one.number == cell):
                    lines = found.source.split("\n")
                    if 1 <= line <= len(lines):
                        return Location(each.name, cell, line, lines[line - 1])
        return None


def read_work(name: str, data: bytes) -> Work:
    """Whatever the bytes are, this gives something to show."""
    name = display_name(name)
    with language("en"):
        if not is_zip(data):
            return Work([_opened(name, data, is_code=True)], {name: data})
        archive = Contents(Allowance(name))
        try:
            archive.add_zip(name, data)
        except Unreadable as error:
            return Work([WorkFile(name, data, problem=str(error))], {name: data})
        contents = archive.files | dict.fromkeys(archive.unreadable, b"")
        files = [
            WorkFile(each, b"", problem=str(archive.unreadable[each]))
            if each in archive.unreadable
            else _opened(each, contents[each], len(contents) == 1 or _is_code(each))
            for each in sorted(contents, key=_code_first)[:MOST_FILES]
        ]
    return Work(files, contents)


def _is_code(name: str) -> bool:
    return bool(CODE_NAME.fullmatch(name))


def _code_first(name: str) -> tuple[bool, int, str]:
    return not _is_code(name), name.count("/"), name


def _opened(name: str, data: bytes, is_code: bool) -> WorkFile:
    problem = ""
    if is_code and (data or not name.endswith("__init__.py")):
        try:
            return WorkFile(name, data, read_document(name, data).cells, is_python=True)
        except Unreadable as error:
            problem = str(error)
    if problem and (cells := _salvaged(data)):
        return WorkFile(name, data, cells, is_python=True, problem=problem)
    text = _text(data[:_TEXT_BYTES]).rstrip()
    text += "\n…" * bool(text and len(data) > _TEXT_BYTES)
    return WorkFile(name, data, (Cell(None, text),) if text else (), problem=problem)


def _text(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return clean_text(data.decode("utf-16", "replace"))
    if _BINARY.search(data[:4096]):
        return ""
    text = data.decode(errors="replace")
    return clean_text(data.decode("cp1252", "replace") if "\ufffd" in text[:-1] else text)


def _salvaged(data: bytes) -> tuple[Cell, ...]:
    """The sources that can still be made out in a damaged notebook."""
    if b'"cell_type"' not in data:
        return ()
    cells: list[Cell] = []
    for part in _text(data).split('"cell_type"', _SALVAGED_CELLS)[1:]:
        if found := _SOURCE.search(part):
            with suppress(ValueError):
                lines = json.loads(f"[{found[1].rstrip(',')}]", strict=False)
                is_code = '"code"' in part[:12]
                source = without_hints(clean_text("".join(lines)), keep_lines=is_code)
                cells.append(Cell(len(cells) + 1, source, is_code))
    return tuple(cells)
