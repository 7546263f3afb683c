"""Lays out the two sides of a pair, with what they share marked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from grader.classroom.reading import coloured_lines
from grader.report.text import printable, shortened
from grader.similarity.records import Piece, Reason, Span, Work

MOST_LINES = 3000
_EXCERPT_LINES = 120
_AROUND = 2
_LONGEST_LINE = 5000


class Block(NamedTuple):
    """Lines of one piece. `anchor` is the id of the first marked one, in the whole work."""

    piece: Piece
    lines: Markup
    anchor: str = ""


class Side:
    """`letter` begins its ids. `spans` has this side's places for each reason, numbered from 1."""

    def __init__(
        self, work: Work, letter: str, reasons: Sequence[Reason], spans: Sequence[Sequence[Span]]
    ) -> None:
        self.work, self.letter = work, letter
        self._reasons = reasons
        self._lines = [piece.source.rstrip().split("\n") for piece in work.pieces]
        self._html: dict[int, list[Markup]] = {}
        # By reason, piece and line: the columns that are marked.
        self._marks = [self._columns(own) for own in spans]
        self.left_out = max(0, sum(map(len, self._lines)) - MOST_LINES)

    def excerpts(self, number: int) -> Iterator[Block]:
        """The lines that one reason marks, with a few around them."""
        room = _EXCERPT_LINES
        for piece, marked in sorted(self._marks[number - 1].items()):
            around = _AROUND if self._reasons[number - 1].kind in ("code", "bugs") else 0
            near = {line + step for line in marked for step in range(-around, around + 1)}
            near |= {line + 1 for line in near if line + 2 in near}
            shown = sorted(near.intersection(range(len(self._lines[piece]))))[:room]
            room -= len(shown)
            rows = []
            for before, line in zip([None, *shown], shown):
                if before is not None and line > before + 1:
                    rows.append('<div class="row gap"><span>⋮</span></div>')
                rows.append(self._row(piece, line, number if line in marked else 0, whole=False))
            if rows:
                is_shown = sum(map(len, self._lines[:piece])) + min(marked) < MOST_LINES
                anchor = f"{self.letter}{piece}-{min(marked) + 1}" if is_shown else ""
                yield Block(self.work.pieces[piece], Markup("".join(rows)), anchor)

    def whole(self) -> Iterator[Block]:
        room = MOST_LINES
        for piece, lines in enumerate(self._lines):
            marks = list(enumerate((own.get(piece, {}) for own in self._marks), 1))
            numbers = {line: number for number, own in reversed(marks) for line in own}
            shown = range(min(len(lines), room))
            room -= len(shown)
            if shown:
                rows = (self._row(piece, n, numbers.get(n, 0), whole=True) for n in shown)
                yield Block(self.work.pieces[piece], Markup("".join(rows)))

    def _columns(self, spans: Sequence[Span]) -> dict[int, dict[int, list[tuple[int, int]]]]:
        found: dict[int, dict[int, list[tuple[int, int]]]] = {}
        for piece, start, end in sorted(set(spans)):
            source, lines = self.work.pieces[piece].source, self._lines[piece]
            line, column = source.count("\n", 0, start), start - source.rfind("\n", 0, start) - 1
            for number, text in enumerate(source[start:end].split("\n"), line):
                if text.strip() and number < len(lines):
                    own = found.setdefault(piece, defaultdict(list))
                    own[number].append((column, column + len(text)))
                column = 0
        return found

    def _row(self, piece: int, line: int, number: int, *, whole: bool) -> str:
        """Written here, since a template would take five times as long over each line."""
        text, label, classes, anchor = (
            self._coloured(piece)[line],
            f"<span>{line + 1}</span>",
            "",
            "",
        )
        if number:
            classes = f" tint-{number % 4}"
            if self._reasons[number - 1].kind == "prose":
                text = _words_marked(self._lines[piece][line], self._marks[number - 1][piece][line])
            else:
                classes, text = f"{classes} alike", Markup(f"<mark>{text}</mark>")
            if whole:
                anchor = f' id="{self.letter}{piece}-{line + 1}"'
            if whole and line - 1 not in self._marks[number - 1][piece]:
                said = f"Line {line + 1}, reason {number}"
                label = f'<a href="#reason-{number}" aria-label="{said}">{line + 1}</a>'
        return f'<div class="row{classes}"{anchor}>{label}<code>{text}</code></div>'

    def _coloured(self, piece: int) -> list[Markup]:
        if piece not in self._html:
            lines = [shortened(each, _LONGEST_LINE) for each in self._lines[piece]]
            if self.work.pieces[piece].is_code:
                self._html[piece] = coloured_lines("\n".join(lines))
            else:
                self._html[piece] = [Markup(_safe(each)) for each in lines]
        return self._html[piece]


def _words_marked(line: str, columns: Sequence[tuple[int, int]]) -> Markup:
    parts, at = [], 0
    for start, end in columns:
        parts += [_safe(line[at:start]), f"<mark>{_safe(line[start:end])}</mark>"]
        at = end
    return Markup("".join([*parts, _safe(line[at:])]))


def _safe(text: str) -> str:
    return escape(printable(shortened(text, _LONGEST_LINE)))
