"""The notebook's code as a list of statements, with who wrote each and which names it uses."""

from __future__ import annotations

import ast
import copy
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from grader.importing.records import Cell
from grader.submission import documents, magics
from grader.submission.effects import Scope
from grader.submission.lexing import dedented
from grader.submission.limits import Allowance
from grader.submission.parsing import Parsed, Piece, parse

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_ASSERTING = re.compile(r"_*assert|(ok|eq)_$|raises$|compare_with_reference$")
# With these, a test reaches a name through a string.
_BY_STRING = {"globals", "locals", "vars", "dir", "eval"}
Origin = Literal["given", "skeleton", "solution", "test", "hidden"]


@dataclass(eq=False)
class Step:
    """A top-level statement. A `skeleton` is in a solution cell, but is handed out as it is."""

    piece: Piece
    cell: Cell
    origin: Origin

    @property
    def is_test(self) -> bool:
        return self.origin in ("test", "hidden")

    @property
    def is_loaded(self) -> bool:
        """Whether it runs in a student's notebook."""
        return self.cell.blank is not None and self.origin != "hidden"


@lru_cache(maxsize=4096)
def parse_cell(source: str) -> Parsed:
    return parse(documents.Document("", (documents.Cell(None, source),)), {}, Allowance("A cell"))


def pieces_of(source: str | None) -> list[Piece]:
    """Copies, since two cells may have the same source, and pieces are told apart by identity."""
    return [*map(copy.copy, parse_cell(source or "").pieces)]


def steps_of(cells: Iterable[Cell]) -> list[Step]:
    steps = []
    for cell in (cell for cell in cells if cell.is_code):
        solved, blank = ({p.source for p in pieces_of(each)} for each in (cell.solved, cell.blank))
        for piece in pieces_of(cell.whole):
            origin: Origin = "skeleton" if cell.role == "answer" else "given"
            if cell.role == "test":
                origin = "test" if piece.source in solved else "hidden"
            elif piece.source not in solved:
                origin = "hidden"
            elif piece.source not in blank:
                origin = "solution"
            steps.append(Step(piece, cell, origin))
    return steps


def parsed(source: str) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError):
            return None


def as_python(source: str) -> str:
    """A cell without IPython's own syntax."""
    if parsed(source):
        return source
    magic = magics.cell_magic(source)
    body = magic.body if magic and magic.name in magics.WRAPPERS else source
    return magics.plain(dedented(body))


def defined_names(pieces: Iterable[Piece]) -> set[str]:
    """The names that these statements bind, or store something in."""
    return {name for piece in pieces for name in piece.scope.now.binds | piece.scope.now.stores}


def used_names(pieces: Sequence[Piece]) -> set[str]:
    """The names that these statements take from the cells before them."""
    bound: set[str] = set()
    used = set(_read_first((piece.node for piece in pieces), bound))
    used |= {name for piece in pieces for name in piece.scope.later.reads} - bound
    if used & _BY_STRING:
        texts = (text for piece in pieces for text in strings_in(piece.node))
        used |= {text for text in texts if text.isidentifier()} - bound
    return used


def _read_first(nodes: Iterable[ast.AST], bound: set[str]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.For):
            yield from _read_first([node.iter, node.target, *node.body, *node.orelse], bound)
        elif isinstance(node, ast.If | ast.While | ast.With | ast.Try | ast.ExceptHandler):
            bound.add(getattr(node, "name", None) or "")
            yield from _read_first(ast.iter_child_nodes(node), bound)
        else:
            now = Scope([node]).now
            yield from now.reads - bound
            bound |= now.binds


def strings_in(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            yield part.value


def called_name(node: ast.AST) -> str:
    """`f` for `f(x)` and for `a.f(x)`."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", "")


def is_assertion(node: ast.AST) -> bool:
    if isinstance(node, ast.Raise):
        return bool(node.exc) and "AssertionError" in ast.unparse(node)
    return isinstance(node, ast.Assert) or bool(_ASSERTING.match(called_name(node)))


def holds_assertion(node: ast.AST) -> bool:
    return any(map(is_assertion, ast.walk(node)))


def asserts(pieces: Sequence[Piece]) -> bool:
    """Whether running these asserts anything, as opposed to defining a function that does."""
    helpers = {name for p in pieces if holds_assertion(p.node) for name in p.scope.now.binds}
    run = [piece for piece in pieces if not isinstance(piece.node, DEFINITIONS)]
    return any(holds_assertion(p.node) or p.scope.now.reads & helpers for p in run)
