"""The student's code as a flat list of logical lines, and an edit to it.

Each line is written in one standard form, so an edit need not care for layout or comments.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.submission.lexing import STRING, logical_lines
from grader.submission.newer_syntax import drop_type_parameters, tree_of

CLAUSES = ("elif", "else", "except", "finally")
# One of these can be the whole answer to an exercise, so it counts as the loop that it stands for.
_DO_A_LOOPS_JOB = (
    *("sorted", "sort", "reversed", "reverse", "::-1", "min", "max", "sum", "any", "all"),
    *("set", "fromkeys", "count", "index"),
)
_WORDS_A_LOOP = 5
_INDENT = "    "
_WORD = re.compile(rf"{STRING}|::-1|\d[\d.]*e[-+]\d+|\d[\w.]*|\w+|[-+*/%<>=!&|^~]+")
_KEYWORD = re.compile(r"\w*")


class Line(NamedTuple):
    """One logical line of the top-level statement numbered `unit`.

    It starts at line `origin` of the student's cell or file. If they spread it over several,
    `wraps` has the column of each part of `text`, with the number of the line that it was on.
    """

    depth: int
    text: str
    unit: int
    origin: int
    wraps: tuple[tuple[int, int], ...] = ()

    @property
    def keyword(self) -> str:
        return _keyword(self.text)

    @property
    def is_header(self) -> bool:
        return self.text[-1] == ":"

    def reworded(self, text: str, column: int = 0) -> Line:
        """With another text, which starts to differ at `column`."""
        origin = self.origin
        for at, line in self.wraps:
            origin = line if at <= column else origin
        return Line(self.depth, text, self.unit, origin, self.wraps)

    def shifted(self, levels: int) -> Line:
        return self._replace(depth=self.depth + levels)


Lines = tuple[Line, ...]


class Edit(NamedTuple):
    """Takes out the lines from `start` to before `stop`, and puts `new` before the line `gap`.

    The lower its `cost`, the likelier it is to undo a slip: one more halves the odds.
    """

    cost: float
    start: int
    stop: int
    gap: int
    new: Lines
    is_borrowed: bool = False

    def applied(self, lines: Lines) -> Lines:
        start, stop, gap = self.start, self.stop, self.gap
        if gap <= start:
            return (*lines[:gap], *self.new, *lines[gap:start], *lines[stop:])
        return (*lines[:start], *lines[stop:gap], *self.new, *lines[max(gap, stop) :])

    def blamed(self, lines: Lines) -> Line:
        return self.new[0] if self.new else lines[self.start]

    def all_blamed(self, lines: Lines) -> list[Line]:
        """More than one line, if it rewords several where they stand."""
        pairs = list(zip(lines[self.start : self.stop], self.new))
        is_in_place = self.gap == self.start and len(self.new) == self.stop - self.start
        reworded = [new for old, new in pairs if is_in_place and old.text != new.text]
        return reworded or [self.blamed(lines)]

    def words_added(self, lines: Lines) -> int:
        old, new = words_in(lines[self.start : self.stop]), words_in(self.new)
        loops = sum(new[word] - old[word] for word in _DO_A_LOOPS_JOB)
        # `[:-1]` for `[::-1]` shows that the student had it in mind.
        loops -= any(":-1]" in line.text for line in lines[self.start : self.stop])
        return (new - old).total() + _WORDS_A_LOOP * max(loops, 0)


class Later(NamedTuple):
    """Edits of this cost or more. Most are never reached, so they are not written until then."""

    cost: float
    edits: Iterable[Edit | Later]
    start: int = -1


def lines_of(source: str, unit: int = 0, first: int = 1) -> list[Line]:
    """The lines of some code that starts at line `first`, without its docstrings."""
    tree = _without_prose(tree_of(source))
    text = ast.unparse(tree) + "\n"
    written: dict[int, list[tuple[int, int]]] = {}
    for ours, theirs in zip(ast.walk(ast.parse(text)), ast.walk(tree)):
        if isinstance(ours, ast.expr | ast.stmt | ast.excepthandler):
            line = getattr(theirs, "lineno", 1) + first - 1
            written.setdefault(ours.lineno, []).append((ours.col_offset, line))
    typed, lines, number = source.split("\n"), list[Line](), 1
    for start, end in logical_lines(text):
        whole = text[start:end]
        if stripped := whole.strip():
            margin = len(whole) - len(whole.lstrip())
            parts = sorted(written.get(number, ()))
            origin = parts[0][1] if parts else _clause_line(stripped, typed, first, lines)
            is_spread = any(line > origin for _at, line in parts)
            wraps = tuple((at - margin, line) for at, line in parts if is_spread)
            lines.append(Line(margin // len(_INDENT), stripped, unit, origin, wraps))
        number += whole.count("\n")
    return lines


def source_of(lines: Iterable[tuple[int, str]]) -> str:
    """Joins depths and texts. A block that has lost its last line gets a `pass`."""
    parts, opened = [], -1
    for depth, text in (*lines, (0, "")):
        if depth <= opened:
            parts.append(_INDENT * (opened + 1) + "pass")
        parts.append(_INDENT * depth + text)
        opened = depth if text.endswith(":") else -1
    return "\n".join(parts)


@lru_cache(maxsize=4096)
def parsed(text: str) -> ast.stmt | None:
    """A line as a statement whose columns are those of `text`, if it is one on its own."""
    code = "if  " + text[4:] if _keyword(text) == "elif" else text
    # Columns count bytes, so each other character stands in as one letter.
    code = code if code.isascii() else re.sub(r"[^\0-\x7f]", "_", code)
    try:
        node = ast.parse(code + " pass" * code.endswith(":")).body[0]
    except SyntaxError:
        return None
    if code != text and not text.isascii():
        for each in ast.walk(node):
            if isinstance(each, ast.Name):
                each.id = text[each.col_offset : each.end_col_offset]
    return node if "\n" not in text else None


def tidied(text: str) -> str:
    """An edited line without the brackets that it does not need."""
    is_elif = _keyword(text) == "elif"
    try:
        node = ast.parse(text[2 * is_elif :] + " pass" * text.endswith(":"))
    except SyntaxError:
        return text
    return "el" * is_elif + ast.unparse(node).partition("\n")[0]


def parts_of(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Every part of a line with its parent. Of an f-string, only the values in it are parts."""
    if isinstance(node, ast.JoinedStr):
        for each in node.values:
            if isinstance(each, ast.FormattedValue):
                yield each.value, each
                yield from parts_of(each.value)
        return
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and child._fields:
                    yield child, node
                    yield from parts_of(child)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """The names, constants and operators of some code. Brackets and commas are not words."""
    return tuple(_WORD.findall(text))


def words_in(lines: Sequence[Line]) -> Counter[str]:
    return Counter(word for line in lines for word in words(line.text))


@lru_cache(maxsize=4096)
def _keyword(text: str) -> str:
    return _KEYWORD.findall(text)[0]  # type: ignore[no-any-return]


def _clause_line(text: str, typed: list[str], first: int, above: list[Line]) -> int:
    """The tree has no place for a bare `else:` or `finally:`, so look for it in the text."""
    after = above[-1].origin if above else first
    found = (n for n, line in enumerate(typed, first) if line.lstrip().startswith(text[:-1]))
    return next((number for number in found if number > after), after)


def _without_prose(tree: ast.AST) -> ast.AST:
    """Drops docstrings and `...`. A block that has nothing else gets a `pass`."""
    for node in ast.walk(tree):
        drop_type_parameters(node)
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody")):
            if isinstance(block, list) and block:
                kept = [each for each in block if not _is_prose(each)]
                block[:] = kept or [ast.copy_location(ast.Pass(), block[0])]
    return tree


def _is_prose(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
