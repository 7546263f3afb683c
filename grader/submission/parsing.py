"""Cuts a document into top-level statements, so that a syntax error costs only its own."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grader.submission import backslashes, magics, quoting, repairs
from grader.submission.documents import Document
from grader.submission.effects import Scope
from grader.submission.lexing import dedented, indentation, logical_lines, masked
from grader.submission.limits import Allowance
from grader.submission.marimo import unwrapped
from grader.submission.newer_syntax import compiled_tree, syntax_version
from grader.submission.program import OLDEST_PYTHON, OWN_PYTHON, Version, Wanted

_START = re.compile(r"(?m)^(?![\s#)\]}]|(?:else|elif|except|finally|return|yield)\b).")
_MAIN_GUARD = re.compile(
    r"""if[ (]+(?:__name__ *== *["']__main__["']|["']__main__["'] *== *__name__)[ )]*: *(#.*)?\n"""
)
_DEFINED = re.compile(r"(?m)^(?:(?:async +)?def|class) +(\w+)")
_ASSIGNED = re.compile(
    r"(?m)^ *(\w+(?:, *\w+){,20})"
    r"(?:(?:\[.{,99}\]|\.\w+)? *(?::[^=\n]{,99}|[-+*])?=|\.(?:append|add|update)\()"
)
_MISTYPED_DEFINITION = re.compile(r"(?i:def +|function +)?(\w+) *\(.{,200}\) *:")
_IMPORTED = re.compile(r"(?:from +\S+ +)?import\b([^#]*)")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_AWAIT = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_DEEPEST_CELL = 10
_LONGEST_QUOTE = 500


class Place(NamedTuple):
    file: str
    cell: int | None
    line: int

    @property
    def position(self) -> tuple[int, int]:
        return self.cell or 0, self.line

    def down(self, lines: int) -> Place:
        return self._replace(line=self.line + lines)


class Section(NamedTuple):
    """An exercise's cells in the blank notebook: the names that they bind, and all their words."""

    exercise: str = ""
    binds: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()


@dataclass(eq=False)
class Piece:
    """A parsed top-level statement. One that is `guarded` is under `if __name__ == ...`.

    Where there is a blank notebook, a piece `is_given` if it stands there too, and `order` counts
    the file's pieces. `python` is set only if its syntax is of a later version than our own.
    """

    place: Place
    source: str
    node: ast.stmt
    scope: Scope
    guarded: bool = False
    repaired: bool = False
    output: int = 0
    is_test: bool = False
    is_given: bool = False
    section: Section = field(default_factory=Section)
    order: int = -1
    python: Version = OLDEST_PYTHON

    @cached_property
    def shape(self) -> tuple[object, ...]:
        return shape(self.node)

    @classmethod
    def of(cls, place: Place, source: str) -> Piece:
        node = ast.parse(source).body[0]
        return cls(place, source, node, Scope([node]))


class Rejected(NamedTuple):
    """A syntax error, and the names that its statement was to define."""

    place: Place
    source: str
    reason: str
    names: frozenset[str]
    statement: str


@dataclass(eq=False)
class Parsed:
    document: Document
    pieces: list[Piece] = field(default_factory=list)
    broken: list[Rejected] = field(default_factory=list)
    asides: list[Piece] = field(default_factory=list)  # under `%%timeit` and the like
    misquoted: list[Place] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # by `%%writefile`
    tested: set[str] = field(default_factory=set)  # the names that its test cells read
    # The rest compares it with `blank`, the blank notebook that it is most like.
    blank: bytes = b""
    pairs: dict[int, int] = field(default_factory=dict)  # from the indexes of that one's cells
    sections: dict[int | None, Section] = field(default_factory=dict)  # by cell number
    places: dict[str, list[int]] = field(default_factory=dict)  # `order` of each exercise's checks
    begun: set[str] = field(default_factory=set)  # the exercises whose skeleton was edited
    restored: list[Piece] = field(default_factory=list)


class _Code(NamedTuple):
    text: str
    body: list[ast.stmt]
    repaired: bool
    python: Version


class _ParseError(NamedTuple):
    line: int
    reason: str
    of_indentation: bool = False


def parse(
    document: Document,
    wanted: Mapping[str, Wanted],
    allowance: Allowance,
    python: Version = OWN_PYTHON,
) -> Parsed:
    """Syntax that came after the version `python` is an error."""
    document = unwrapped(document)
    values = {name for name, answer in wanted.items() if not answer.is_code}
    prose = {name for name, answer in wanted.items() if answer.is_prose}
    parser = _Parser(Parsed(document), values, prose, allowance, python)
    allowance.code(sum(len(cell.source) for cell in document.cells if cell.is_code))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cells = [cell for cell in document.cells if cell.is_code and cell.source.strip()]
        for count, cell in enumerate(cells, 1):
            before = len(pieces := parser.parsed.pieces)
            parser.cell(cell.source, Place(document.file, cell.number, 1), False)
            if cell.number and len(pieces) > before and _is_shown(pieces[-1], cell.source):
                pieces[-1].output = count
                pieces[-1].scope.now.stores |= {"_", "__", "___", "Out", f"_{count}"}
    return parser.parsed


def _is_shown(last: Piece, cell: str) -> bool:
    """Whether the cell ends in this expression, and a kernel would show its value."""
    is_end = masked(cell).rstrip().endswith(masked(last.source))
    is_captured = cell.lstrip().startswith("%%capture")
    return isinstance(last.node, ast.Expr) and is_end and not last.guarded and not is_captured


@dataclass
class _Parser:
    parsed: Parsed
    values: Collection[str]
    prose: Collection[str]
    allowance: Allowance
    python: Version
    depth: int = 0

    def cell(self, source: str, place: Place, guarded: bool) -> None:
        magic = magics.cell_magic(source)
        if magic and (name := magic.written_file):
            before = self.parsed.written.get(name, "") if magic.appends else ""
            self.parsed.written[name] = before + magic.body.removesuffix("\n") + "\n"
        elif magic and magic.name in magics.ASIDES:
            aside = replace(self, parsed=Parsed(self.parsed.document))
            aside._block(source, place, guarded)
            self.parsed.asides += aside.parsed.pieces
        elif not magic or magic.name in magics.WRAPPERS:
            self._block(magics.without_prompts(magics.uncommented(source)), place, guarded)

    def _block(self, text: str, place: Place, guarded: bool) -> None:
        self.depth += 1
        text, start = dedented(text), 0
        while start < len(text):
            end = self._statement(text, start, place, guarded)
            place = place.down(text.count("\n", start, end))
            start = end
        self.depth -= 1

    def _statement(self, text: str, start: int, place: Place, guarded: bool) -> int:
        """Takes in the statement at `start`, and returns where the next one starts."""
        # Going by the margin alone still works after an unclosed bracket or string.
        end = _next_at_margin(text, start)
        chunk = text[start:end]
        outcome = self._read(chunk)
        if isinstance(outcome, _ParseError) and (longer := _next_logical(text, start)) > end:
            second = self._read(text[start:longer])
            if isinstance(second, _Code) and not quoting.runs_into_code(second.text, self.prose):
                end, chunk, outcome = longer, text[start:longer], second
            else:
                self.allowance.reread(longer - end)
        guard = _MAIN_GUARD.match(chunk)
        if guard and self.depth < _DEEPEST_CELL and not re.search(r"(?m)^el(se|if)\b", chunk):
            self._block(chunk[guard.end() :], place.down(1), True)
        elif isinstance(outcome, _Code):
            self._accept(outcome, place, guarded)
        elif not self._realign(chunk, outcome, place, guarded):
            if requoted := self._requote(text, start, place, guarded):
                return requoted
            self._reject(chunk, outcome, place)
        return end

    def _requote(self, text: str, start: int, place: Place, guarded: bool) -> int | None:
        """Takes in a written answer that Python refuses, so that none of it is read as code."""
        mended = quoting.mended(text, start, self.prose, self.values, self._is_python)
        if not mended or isinstance(code := self._read_as_typed(mended.source), _ParseError):
            return None
        self.allowance.syntax_error()
        self._accept(code, place, guarded)
        self.parsed.misquoted.append(place)
        # A stray space before the next statement must not cost that one.
        end = _next_at_margin(text, mended.end - 1) if self.depth < _DEEPEST_CELL else mended.end
        below = place.down(text.count("\n", start, mended.end))
        self._block(text[mended.end : end], below, guarded)
        return end

    def _is_python(self, chunk: str) -> bool:
        self.allowance.reread(len(chunk))
        return isinstance(self._read_as_typed(chunk), _Code)

    def _read(self, chunk: str) -> _Code | _ParseError:
        outcome = self._read_as_typed(chunk)
        if isinstance(outcome, _Code):
            return outcome
        retyped = repairs.retyped(chunk)
        attempts = {retyped}
        if "\t" in chunk:
            attempts |= {repairs.without_tabs(retyped, width) for width in (8, 4, 2)}
        outcomes = [self._read_as_typed(attempt) for attempt in sorted(attempts - {chunk})]
        valid = [code for code in outcomes if isinstance(code, _Code)]
        if len({tuple(map(shape, code.body)) for code in valid}) == 1:
            return valid[0]._replace(repaired=True)
        return outcome

    def _read_as_typed(self, chunk: str) -> _Code | _ParseError:
        text = backslashes.kept(repairs.quoted_values(chunk, self.values), self.prose)
        outcome = _parse(text := repairs.without_type_statement(text))
        if isinstance(outcome, _ParseError) and (plain := magics.plain(text)) != text:
            return _parse(plain)
        return outcome

    def _realign(self, chunk: str, problem: _ParseError, place: Place, guarded: bool) -> bool:
        """Retries a statement that only a stray space indents, so that the one above survives."""
        lines = chunk.split("\n")
        above, below = "\n".join(lines[: problem.line - 1]), "\n".join(lines[problem.line - 1 :])
        if not problem.of_indentation or not indentation(below) or self.depth >= _DEEPEST_CELL:
            return False
        code = self._read(above)
        if isinstance(code, _ParseError) or not code.body:
            return False
        if inner := getattr(code.body[-1], "body", None):
            is_definition = below.lstrip().startswith(("def ", "class "))
            if not is_definition or len(indentation(below)) >= inner[0].col_offset:
                return False
        self._accept(code, place, guarded)
        first = len(self.parsed.pieces)
        self._block(below, place.down(problem.line - 1), guarded)
        for piece in self.parsed.pieces[first : first + 1]:
            piece.repaired = True
        return True

    def _reject(self, chunk: str, problem: _ParseError, place: Place) -> None:
        self.allowance.syntax_error()
        defined = _DEFINED.findall(chunk) or _ASSIGNED.findall(chunk)
        names = set(re.findall(r"\w+", " ".join(defined)))
        if mistyped := _MISTYPED_DEFINITION.match(chunk):
            names.add(mistyped[1])
        if imported := _IMPORTED.match(chunk):
            names.update(re.findall(r"\w+", imported[1]))
        reason = re.sub(r" \(detected at line \d+\)", "", problem.reason)
        reason = re.sub(r"(?<=line )\d+", lambda n: str(int(n[0]) + place.line - 1), reason)
        line = min(problem.line, chunk.rstrip().count("\n") + 1)
        source = chunk.split("\n")[line - 1].rstrip()[:_LONGEST_QUOTE]
        error = Rejected(place.down(line - 1), source, reason, frozenset(names), chunk)
        self.parsed.broken.append(error)

    def _accept(self, code: _Code, place: Place, guarded: bool) -> None:
        if code.python > max(self.python, OWN_PYTHON):
            self._reject(code.text, _as_too_new(code.text), place)
            return
        self.allowance.statements(len(code.body))
        lines = code.text.encode().split(b"\n")
        for node in code.body:
            first, source = _segment(lines, node)
            here = place.down(first - 1)
            original = magics.exported(node)
            if original is not None and self.depth < _DEEPEST_CELL:
                cleaned = original.encode(errors="replace").decode().replace("\r", "")
                self.cell(cleaned, here, guarded)
                continue
            # Statements that share a line need not share its newer syntax.
            python = syntax_version(source) if code.python > OWN_PYTHON else OLDEST_PYTHON
            python = python if python > OWN_PYTHON else OLDEST_PYTHON
            try:
                self.parsed.pieces += [
                    Piece(here, text, part, Scope([part]), guarded, code.repaired, python=python)
                    for part, text in _independent_parts(node, source)
                ]
            except RecursionError:
                self._reject(source, _ParseError(1, "too deeply nested"), here)


def differ(pieces: Sequence[Piece]) -> bool:
    """Whether any two differ in more than layout and comments."""
    distinct = {piece.source: piece.node for piece in pieces}
    return len(distinct) > 1 and len(set(map(shape, distinct.values()))) > 1


def shape(node: ast.AST) -> tuple[object, ...]:
    """Equal for code that differs only in layout and comments."""
    return tuple(
        (type(part), *(_outline(value) for _field, value in ast.iter_fields(part)))
        for part in ast.walk(node)
    )


def _outline(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_outline, value))
    return type(value) if isinstance(value, ast.AST) else value


def _parse(text: str) -> _Code | _ParseError:
    try:
        tree, python = compiled_tree(text, _AWAIT)
        return _Code(text, tree.body, False, python)
    except SyntaxError as error:
        line = max(error.lineno or 1, 1)
        return _ParseError(line, error.msg, isinstance(error, IndentationError))
    except _UNPARSABLE as error:
        return _ParseError(1, str(error) or "too deeply nested")


def _as_too_new(text: str) -> _ParseError:
    """What this Python says of syntax that only a later one has."""
    try:
        compile(text, "<submission>", "exec", _AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return _ParseError(max(error.lineno or 1, 1), error.msg)
    raise AssertionError(text)


def _next_at_margin(text: str, start: int) -> int:
    for match in _START.finditer(text, start + 1):
        if text[start] != "@":
            return match.start()
        start = match.start()
    return len(text)


def _next_logical(text: str, start: int) -> int:
    head = start
    for line, _end in logical_lines(text, start):
        if line > start and _START.match(text, line):
            if text[head] != "@":
                return line
            head = line
    return len(text)


def _segment(lines: list[bytes], node: ast.stmt) -> tuple[int, str]:
    first, last = node.lineno, node.end_lineno or node.lineno
    if decorators := getattr(node, "decorator_list", None):
        first = decorators[0].lineno
        while first > 1 and not lines[first - 1].lstrip().startswith(b"@"):
            first -= 1
    own = [*lines[first - 1 : last - 1], lines[last - 1][: node.end_col_offset]]
    return first, b"\n".join(own)[node.col_offset :].decode(errors="replace")


def _independent_parts(node: ast.stmt, source: str) -> list[tuple[ast.stmt, str]]:
    """One import for each name, so that a missing one spares the others."""
    parts: list[ast.stmt]
    if isinstance(node, ast.Import):
        parts = [ast.Import([alias]) for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        parts = [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
    elif isinstance(node, ast.Pass):
        parts = []
    elif (run := magics.as_run(source)) != source:
        parts = ast.parse(run).body
    else:
        return [(node, source)]
    return [(part, ast.unparse(part)) for part in parts]
