"""Lays a student's file over the blank notebook, to tell whose each statement is, and where."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from grader.submission.aligning import align, has_tags_of
from grader.submission.blanks import Blank
from grader.submission.furniture import checked_by, is_closing
from grader.submission.given_cells import put_back
from grader.submission.parsing import Parsed, Piece, Section
from grader.submission.starters import is_stub
from grader.submission.tags import ANSWER, TEST, WRITTEN
from grader.submission.visible_tests import without_tests

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign)


def lay_over(parsed: Parsed, blanks: Sequence[Blank], answers: Collection[str]) -> None:
    """Fills in what `parsed` and its pieces say of the blank notebook, and drops the tests."""
    cells = parsed.document.cells
    tests = {cell.number for cell in cells if cell.is_code and cell.tags.role == TEST}
    if blanks:
        options = [
            (blank, align(blank.cells, cells * parsed.document.is_notebook)) for blank in blanks
        ]
        blank, parsed.pairs = max(options, key=lambda each: len(each[1]))
        parsed.blank = blank.notebook
        roles = {cells[m].number: blank.cells[n].tags.role for n, m in parsed.pairs.items()}
        tests = tests - roles.keys() | {number for number in roles if roles[number] == TEST}
        _Overlay(parsed, blank).mark()
    for piece in parsed.pieces:
        # An answer counts wherever it was typed.
        is_answer = isinstance(piece.node, _DEFINITIONS) and piece.scope.now.binds & {*answers}
        piece.is_test |= piece.place.cell in tests and not is_answer
    parsed.broken = [e for e in parsed.broken if e.place.cell not in tests or e.names & {*answers}]
    parsed.tested = {n for p in parsed.pieces if p.is_test for n in p.scope.now.reads}
    parsed.pieces = without_tests([p for p in parsed.pieces if not is_stub(p.node)])


class _Overlay:
    def __init__(self, parsed: Parsed, blank: Blank) -> None:
        self._parsed, self._blank, self._cells = parsed, blank, parsed.document.cells
        self._code: list[list[Piece]] = [[] for _cell in self._cells]
        index = {cell.number: m for m, cell in enumerate(self._cells)}
        for piece in parsed.pieces:
            self._code[index[piece.place.cell]].append(piece)
        self._owners = {m: blank.cells[n].tags.exercise for n, m in parsed.pairs.items()}
        self._owners |= {m: c.tags.exercise for m, c in enumerate(self._cells) if c.tags.run}

    def mark(self) -> None:
        parsed, blank = self._parsed, self._blank
        self._mark_given()
        put_back(parsed, blank, self._code)
        parsed.pieces = [piece for code in self._code for piece in code]
        for order, piece in enumerate(parsed.pieces):
            piece.order = order
        checks = self._mark_tests()
        for exercise in blank.indexes:
            end = self._end_of(exercise)
            own = [order for order in checks[exercise] if order <= end]
            if (place := self._place(exercise, max(own, default=None))) is not None:
                parsed.places[exercise] = [place]
            if later := checks[exercise][len(own) :]:
                parsed.places.setdefault(exercise, []).extend(later)
        self._mark_sections()

    def _mark_given(self) -> None:
        parsed, blank = self._parsed, self._blank
        for n, m in parsed.pairs.items():
            given, own = (
                [piece.shape for piece in code] for code in (blank.code[n], self._code[m])
            )
            for piece in self._code[m]:
                piece.is_given = piece.shape in given
                piece.is_test = piece.is_given and blank.cells[n].tags.role == TEST
            if blank.cells[n].tags.role in (ANSWER, WRITTEN) and given != own:
                parsed.begun.add(blank.cells[n].tags.exercise)

    def _mark_tests(self) -> defaultdict[str, list[int]]:
        """Marks the calls of `check`, and copies of test cells. Gives their places by exercise."""
        blank, ends = self._blank, defaultdict[str, list[int]](list)
        has_tool = any("otter" in p.scope.now.binds for p in self._parsed.pieces)
        for cell, code in zip(self._cells, self._code):
            for piece in code:
                for exercise in filter(None, map(blank.labels.get, checked_by(piece.node))):
                    piece.is_test = True
                    ends[exercise].append(piece.order)
                piece.is_test |= has_tool and is_closing(cell._replace(source=piece.source))
        starts = defaultdict(list)
        for n, cell in enumerate(blank.cells):
            if cell.tags.role == TEST and blank.code[n] and re.search("assert|raise", cell.source):
                starts[blank.code[n][0].shape].append(n)
        for n, copy in self._copies(starts):
            exercise = blank.cells[n].tags.exercise
            for piece in copy:
                piece.is_test = True
            # A module has no cells to pair, but a notebook's own test cell says more than a copy.
            if not self._parsed.pairs and not ends[exercise] and n == self._last_code(exercise):
                ends[exercise].append(copy[-1].order)
        return ends

    def _copies(
        self, starts: dict[tuple[object, ...], list[int]]
    ) -> Iterator[tuple[int, list[Piece]]]:
        for code in self._code if starts else ():
            for first, piece in enumerate(code):
                for n in starts.get(piece.shape, ()):
                    given = self._blank.code[n]
                    copy = code[first : first + len(given)]
                    if [each.shape for each in copy] == [each.shape for each in given]:
                        yield n, copy

    def _last_code(self, exercise: str) -> int:
        """Its last test cell, or else its last code cell."""
        cells, own = self._blank.cells, self._blank.indexes[exercise]
        return max(own, key=lambda n: (cells[n].tags.role == TEST, cells[n].is_code, n))

    def _end_of(self, exercise: str) -> int:
        """How many statements come before the exercise that follows this one."""
        owners = [self._owners.get(m, "") for m in range(len(self._cells))]
        last = max((m for m, owner in enumerate(owners) if owner == exercise), default=len(owners))
        return self._count_before(
            next((m for m in range(last + 1, len(owners)) if owners[m]), None)
        )

    def _place(self, exercise: str, check: int | None) -> int | None:
        """How many statements come before the exercise is checked, if the file shows that."""
        pairs, cells, last = self._parsed.pairs, self._blank.cells, self._last_code(exercise)
        if cells[last].tags.role == TEST and last in pairs:
            # Our handout has its `check` below the tests, and so has what the student added there.
            return max(self._count_before(pairs[last] + 1), check or 0)
        if check is not None:
            return check
        own = [pairs[n] for n in self._blank.indexes[exercise] if n in pairs]
        below = (m for n, m in pairs.items() if n > last and m > max(own, default=len(self._cells)))
        following = min(below, default=len(self._cells))
        return self._count_before(following) if own else None

    def _count_before(self, index: int | None) -> int:
        return sum(map(len, self._code[:index]))

    def _mark_sections(self) -> None:
        """A cell that the student added belongs with the given cell above it, up to the check."""
        parsed, blank = self._parsed, self._blank
        given = {m: blank.cells[n] for n, m in parsed.pairs.items()}
        exercise = ""
        for m, (cell, code) in enumerate(zip(self._cells, self._code)):
            exercise = self._owners.get(m, exercise)
            is_tagged = m in given and has_tags_of(given[m], cell)
            first = code[0].order if code else self._count_before(m)
            is_inside = is_tagged or first <= parsed.places.get(exercise, [first])[0]
            section = blank.sections.get(exercise if is_inside else "", Section())
            parsed.sections[cell.number] = section
            for piece in code:
                piece.section = section
