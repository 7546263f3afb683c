"""An instructor's blank notebook, as the students' copies are compared with it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from grader.submission.documents import read_document
from grader.submission.limits import Allowance
from grader.submission.parsing import Piece, Section, parse
from grader.submission.program import Wanted
from grader.submission.tags import ANSWER, TEST, WRITTEN

_FILE = "the blank notebook"
_GAP = re.compile(r"NotImplemented|\.\.\.|(?i:your code|votre code|todo)|\bpass\b|= *None\b")


class Blank:
    """`code` has the statements of each of the `cells`. `labels` gives an exercise by any name."""

    def __init__(self, notebook: bytes) -> None:
        self.notebook = notebook
        parsed = parse(read_document(_FILE, notebook), {}, Allowance(_FILE))
        self.cells = parsed.document.cells
        by_number: defaultdict[int | None, list[Piece]] = defaultdict(list)
        for piece in parsed.pieces:
            by_number[piece.place.cell].append(piece)
        self.code = [by_number[cell.number] for cell in self.cells]
        self.indexes: dict[str, list[int]] = {}
        for index, cell in enumerate(self.cells):
            if cell.tags.exercise:
                self.indexes.setdefault(cell.tags.exercise, []).append(index)
        self.sections = {exercise: self._section(exercise) for exercise in self.indexes}
        self.labels = {c.tags.label: c.tags.exercise for c in self.cells if c.tags.label}
        self.labels |= {exercise: exercise for exercise in self.indexes}

    def code_of(self, *roles: str) -> list[list[Piece]]:
        return [code for cell, code in zip(self.cells, self.code) if cell.tags.role in roles]

    def has_gap(self, exercise: str) -> bool:
        """Whether its skeleton is plainly unfinished. One that is not may be right as it stands."""
        cells = (self.cells[index] for index in self.indexes.get(exercise, ()))
        return any(
            cell.is_code and (_GAP.search(cell.source) or not cell.source.strip())
            for cell in cells
            if cell.tags.role in (ANSWER, WRITTEN)
        )

    def _section(self, exercise: str) -> Section:
        own = self.indexes[exercise]
        code = (p for n in own if self.cells[n].tags.role != TEST for p in self.code[n])
        words = (word for n in own for word in re.findall(r"\w+", self.cells[n].source))
        binds = frozenset(name for piece in code for name in piece.scope.now.binds)
        return Section(exercise, binds, frozenset(words))


@lru_cache(maxsize=32)
def blank_of(notebook: bytes) -> Blank:
    return Blank(notebook)


def blanks_of(wanted: Iterable[Wanted]) -> list[Blank]:
    return [blank_of(each) for each in dict.fromkeys(answer.blank for answer in wanted) if each]
