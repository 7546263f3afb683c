"""The code files of a submission, and how they import one another."""

from __future__ import annotations

import ast
import posixpath
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from grader.submission.archives import leads_outside
from grader.submission.documents import Cell, Document
from grader.submission.effects import ANY_NAME
from grader.submission.limits import Allowance
from grader.submission.parsing import Parsed, Piece, parse
from grader.submission.program import Wanted
from grader.submission.starters import is_starter

_NEVER_IMPORTED = ("conftest", "sitecustomize", "usercustomize")


class Workspace:
    def __init__(self, wanted: Sequence[Wanted], reserved: Collection[str], allowance: Allowance):
        self.wanted = {answer.name: answer for answer in wanted}
        self.reserved = {*reserved, *_NEVER_IMPORTED}
        self.allowance = allowance
        self.code: dict[str, Parsed] = {}
        self.data: dict[str, bytes] = {}
        self.written: set[str] = set()
        self._helpers: dict[Parsed, dict[str, Parsed]] = {}

    def add(self, document: Document) -> Parsed:
        parsed = self.code[document.file] = parse(document, self.wanted, self.allowance)
        for name, text in parsed.written.items():
            path = posixpath.join(posixpath.dirname(document.file), posixpath.normpath(name))
            if leads_outside(name) or path == document.file or document.file in self.written:
                continue
            self.written.add(path)
            if not name.endswith(".py"):
                self.data[path] = text.encode()
            elif PurePosixPath(name).stem not in self.reserved:
                self.add(Document(path, (Cell(None, text),)))
        return parsed

    def helpers(self, main: Parsed) -> dict[str, Parsed]:
        """The files that `main` imports, directly or not, by the names that it gives them."""
        if main not in self._helpers:
            found = self._helpers[main] = {}
            pending = [("", main)]
            while pending:
                own_name, parsed = pending.pop()
                for name in _imported(parsed, own_name):
                    helper = None if name in found else self._find(name, main)
                    if helper is not None:
                        found[name] = helper
                        pending.append((name, helper))
        return self._helpers[main]

    def expand_stars(self) -> None:
        """Records which names each `from helper import *` brings."""
        for parsed in self.code.values():
            for piece in parsed.pieces:
                if helper := self._starred(piece, parsed):
                    piece.scope.now.binds |= self._public_names(helper, {parsed})

    def _starred(self, piece: Piece, parsed: Parsed) -> Parsed | None:
        match piece.node:
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                return self._find(module, parsed)
        return None

    def _public_names(self, parsed: Parsed, seen: set[Parsed]) -> set[str]:
        seen.add(parsed)
        names = set()
        for piece in parsed.pieces:
            self.allowance.reread(10 + len(piece.scope.now.binds))
            if not piece.guarded and not is_starter(piece, self.wanted):
                names |= piece.scope.now.binds
                if (helper := self._starred(piece, parsed)) and helper not in seen:
                    names |= self._public_names(helper, seen)
        return {name for name in names if not name.startswith(("_", ANY_NAME))}

    def _find(self, name: str, main: Parsed) -> Parsed | None:
        package = name.partition(".")[0]
        if package in self.reserved:
            return None
        stem = name.replace(".", "/")
        endings = (f"{stem}.py", f"{stem}/__init__.py", f"{stem}.ipynb")
        folder = posixpath.dirname(main.document.file)
        paths = [posixpath.join(folder, ending) for ending in endings]
        if package not in sys.stdlib_module_names:
            # Elsewhere in the archive, the student reached it through sys.path.
            tails = tuple(f"/{ending}" for ending in endings)
            paths += sorted((p for p in self.code if f"/{p}".endswith(tails)), key=len)
        return next((self.code[p] for p in paths if self.code.get(p, main) is not main), None)


def packages_of(modules: Mapping[str, object]) -> set[str]:
    """`a` and `a.b` for the module `a.b.c`."""
    return {name[:end] for name in modules for end, char in enumerate(name) if char == "."}


def _imported(parsed: Parsed, own_name: str) -> Iterator[str]:
    """Every module that the file's imports may name, parent packages included."""
    package = own_name.split(".") if own_name else []
    if not parsed.document.file.endswith("__init__.py"):
        package = package[:-1]
    for piece in parsed.pieces:
        for node in piece.scope.imports:
            base: list[str] = []
            if isinstance(node, ast.ImportFrom):
                base = package[: max(len(package) - node.level + 1, 0)] if node.level else []
                base = base + (node.module.split(".") if node.module else [])
            for alias in node.names:
                parts = (base + alias.name.split("."))[:10]
                yield from (".".join(parts[:size]) for size in range(1, len(parts) + 1))
