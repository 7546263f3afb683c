"""Lays out a work's files for the page, within the room that one page has."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from grader.classroom.reading.colours import coloured
from grader.classroom.reading.given import Given
from grader.classroom.reading.saved import Output, attachments, picture_address, saved_outputs
from grader.classroom.reading.work import Place, Work, WorkFile
from grader.report.markdown import render_student_text
from grader.report.text import printable, shortened
from grader.submission.documents import Cell
from grader.submission.limits import LONGEST_ANSWER, MB
from grader.submission.outputs import EMBEDDED, decoded, linked_images

# What one page may hold. Pictures are counted in bytes, and the last three in characters.
ROOM = {
    "cells": 2000,
    "lines": 20_000,
    "pictures": 25 * MB,
    "code": 2 * MB,
    "markdown": 300_000,
    "printed": MB,
}
LONGEST_LINE = 2000
LONGEST_OUTPUT = 10_000
_DATA_LINES = 200
_LINKED = 20
_OUR_MARKER = re.compile(r"(?m)^<!-- ANSWER \S+ -->$")
_NO_ROOM = Output("note", "The page has no room for this output.")


class Block(NamedTuple):
    """A cell as it is shown: as `lines` of HTML, or else as `prose`. `left_out` counts lines.

    `folds` are the handout's statements among a module's lines, each with its title.
    """

    number: int | None
    is_given: bool
    title: str
    lines: tuple[str, ...] = ()
    prose: str = ""
    outputs: tuple[Output, ...] = ()
    left_out: int = 0
    folds: tuple[tuple[range, str], ...] = ()


@dataclass
class Sheet:
    """A file as it is shown. `number` is its place among the work's files."""

    number: int
    file: WorkFile
    blocks: list[Block]
    picture: str
    left_out: int

    def runs(self) -> Iterator[tuple[bool, list[Block]]]:
        """The cells that were given, and those that were not, by turns."""
        for is_given, run in groupby(self.blocks, lambda block: block.is_given):
            yield is_given, list(run)


class Layout:
    """No cell is folded that holds one of the `marked` places. `mask` is given every text."""

    def __init__(
        self,
        work: Work,
        first: str,
        given: Given,
        marked: Collection[Place],
        mask: Callable[[str], str],
    ) -> None:
        self._work, self._given, self._mask = work, given, mask
        self._marked: dict[tuple[str, int | None], list[int]] = {}
        for place in marked:
            self._marked.setdefault(place[:2], []).append(place.line)
        self._room = dict(ROOM)
        self._shown: dict[tuple[str, int | None], tuple[int, Block]] = {}
        files = sorted(enumerate(work.files), key=lambda each: each[1].name != first)
        self.sheets = [self._sheet(number, file) for number, file in files]

    @property
    def is_whole(self) -> bool:
        return len(self._work.files) == len(self._work.contents) and min(self._room.values()) >= 0

    def anchor(self, place: Place | None) -> str:
        """The id of the element that shows this line, or nothing if the page has none."""
        if place is None or place[:2] not in self._shown:
            return ""
        number, block = self._shown[place[:2]]
        if block.lines and not 1 <= place.line <= len(block.lines):
            return ""
        return f"f{number}c{place.cell or 0}l{place.line if block.lines else 1}"

    def _take(self, what: str, size: int) -> bool:
        self._room[what] -= size
        return self._room[what] >= 0

    def _sheet(self, number: int, file: WorkFile) -> Sheet:
        cells = file.cells[: max(0, self._room["cells"])]
        self._take("cells", len(file.cells))
        blocks = [self._block(file, cell, below) for cell, below in zip(cells, [*cells[1:], None])]
        self._shown |= {(file.name, block.number): (number, block) for block in blocks}
        picture = "" if file.is_python else self._picture(picture_address(file.data))
        return Sheet(number, file, blocks, picture, len(file.cells) - len(cells))

    def _block(self, file: WorkFile, cell: Cell, following: Cell | None) -> Block:
        marked = self._marked.get((file.name, cell.number), ())
        is_given = bool(cell.number) and not marked and self._given.has(cell, following)
        title = cell.source.lstrip().partition("\n")[0] if is_given and not cell.is_code else ""
        title = self._mask(title.strip("# ")[:200]) if title.startswith("#") else ""
        if not cell.is_code and (prose := self._prose(file, cell)) is not None:
            return Block(cell.number, is_given, title, prose=prose)
        lines = cell.source.removesuffix("\n").split("\n")
        wanted = lines if file.is_python or file.problem else lines[:_DATA_LINES]
        text = "\n".join(
            line if len(line) <= LONGEST_LINE else shortened(line, LONGEST_LINE)
            for line in wanted[: max(0, self._room["lines"])]
        )[: max(0, self._room["code"])]
        self._take("lines", len(wanted))
        self._take("code", len(text) + 1)
        folds = tuple(
            (span, self._mask(name))
            for span, name in (self._given.statements_in(text) if cell.number is None else ())
            if not any(line in span for line in marked)
        )
        text = self._mask(text)
        html = coloured(text) if file.is_python and cell.is_code else escape(printable(text))
        shown = tuple(html.split("\n"))
        outputs = tuple(map(self._output, saved_outputs(cell))) if cell.is_code else ()
        left_out = len(lines) - len(shown)
        return Block(cell.number, is_given, title, shown, "", outputs, left_out, folds)

    def _prose(self, file: WorkFile, cell: Cell) -> Markup | None:
        """Nothing if it is too long, in which case it is shown as typed."""
        pictures = dict(attachments(cell))

        def named(found: re.Match[str]) -> str:
            pictures[name := f"picture-{len(pictures) + 1}"] = picture_address(*decoded([found[1]]))
            return name

        text = _OUR_MARKER.sub("", EMBEDDED.sub(named, cell.source))
        if len(text) > LONGEST_ANSWER or not self._take("markdown", len(text)):
            return None
        links = linked_images(cell._replace(source=text)) if len(self._work.files) > 1 else []
        for link in list(dict.fromkeys(links))[:_LINKED]:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), link))
            if path in self._work.contents and self._room["pictures"] > 0:
                pictures[link] = picture_address(self._work.contents[path])
        kept = {self._mask(name): self._picture(each) for name, each in pictures.items()}
        text = self._mask(text)
        return Markup(render_student_text(text, kept)) if kept else _rendered(text)

    def _picture(self, address: str) -> str:
        return address if self._take("pictures", len(address)) else ""

    def _output(self, output: Output) -> Output:
        kind, content = output
        if kind == "picture":
            return output if self._picture(content) else _NO_ROOM
        if (excess := len(content) - LONGEST_OUTPUT) > 0:
            half = LONGEST_OUTPUT // 2
            content = f"{content[:half]}\n… {excess:,} characters are left out …\n{content[-half:]}"
        if not self._take("markdown" if kind == "markdown" else "printed", len(content)):
            return _NO_ROOM
        content = self._mask(content)
        return Output(kind, _rendered(content) if kind == "markdown" else content)


@lru_cache(maxsize=512)
def _rendered(text: str) -> Markup:
    """Every student's notebook has the same statements."""
    return Markup(render_student_text(text))
