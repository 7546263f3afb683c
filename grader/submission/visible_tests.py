"""Leaves out a notebook's test cells, except for what the student's code takes from them."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence

from grader.submission.effects import ANY_NAME
from grader.submission.parsing import Piece

_JUDGES = re.compile(r"(?i)[\w.]*(assert|check|test|print|display|ok_|eq_)")


def without_tests(pieces: Sequence[Piece]) -> list[Piece]:
    """The checks run the tests themselves, so here they could only cost time or spoil an answer."""
    own = [piece for piece in pieces if not piece.is_test]
    if len(own) == len(pieces):
        return own
    bound = {name for piece in own for name in piece.scope.now.binds}
    code = ast.FunctionDef | ast.ClassDef
    functions = {p.node.name for p in own if isinstance(p.node, code)}
    imported = {n for p in pieces if _is_import(p) for n in p.scope.now.binds}
    # A function may use what only a test below it defines, as it is called later still.
    anywhere = {name for piece in own for name in piece.scope.later.reads} - bound
    awaited, kept = set[str](), []
    for piece in reversed(pieces):
        now = piece.scope.now
        if piece.is_test:
            changes = now.binds | now.stores | now.alters - imported
            if not _JUDGES.match(piece.source):
                changes |= now.fills if "seed(" in piece.source else now.fills - imported
            is_needed = (changes - functions) & (awaited | anywhere) or ANY_NAME in now.binds
            if not is_needed or isinstance(piece.node, ast.Delete):
                continue
            anywhere |= piece.scope.later.reads - bound
        kept.append(piece)
        if isinstance(piece.node, ast.Assign | code) or _is_import(piece):
            awaited -= now.binds
        awaited |= now.reads | piece.scope.later.reads
    return kept[::-1]


def _is_import(piece: Piece) -> bool:
    return isinstance(piece.node, ast.Import | ast.ImportFrom)
