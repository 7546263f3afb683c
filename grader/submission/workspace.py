"""The code files of a submission, and how they import one another."""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from grader.submission.answers import definitions
from grader.submission.archives import leads_outside
from grader.submission.documents import Cell, Document
from grader.submission.limits import Allowance
from grader.submission.marimo import unwrapped
from grader.submission.parsing import Parsed, parse
from grader.submission.program import Wanted

RUN = "%run "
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
        parsed = self.code[document.file] = parse(unwrapped(document), self.wanted, self.allowance)
        if parsed.asides:
            self._take_from_asides(parsed)
        for name, text in parsed.written.items():
            path = posixpath.join(posixpath.dirname(document.file), posixpath.normpath(name))
            if leads_outside(name) or path == document.file or document.file in self.written:
                continue
            self.written.add(path)
            if PurePosixPath(name).stem not in self.reserved:
                self.data[path] = text.encode()
                if name.endswith(".py"):
                    self.add(Document(path, (Cell(None, text),)))
        return parsed

    def _take_from_asides(self, parsed: Parsed) -> None:
        """Code under `%%timeit` replaces nothing, but it may hold the only copy of an answer."""
        lacking = {n for n in self.wanted if not definitions(parsed.pieces, n, self.wanted)}
        taken = {name for piece in parsed.pieces for name in piece.scope.now.binds} - lacking
        cells = {piece.place.cell for piece in parsed.asides if piece.scope.now.binds & lacking}
        new = (p for p in parsed.asides if p.scope.now.binds and not p.scope.now.binds & taken)
        parsed.pieces += [piece for piece in new if piece.place.cell in cells]

    def helpers(self, main: Parsed) -> dict[str, Parsed]:
        """The files that `main` imports or runs, directly or not, by its names for them."""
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

    def _find(self, name: str, main: Parsed) -> Parsed | None:
        package = name.partition(".")[0]
        if package in self.reserved:
            return None
        if name.startswith(RUN):
            path = posixpath.normpath(name.removeprefix(RUN).replace("\\", "/"))
            stems, suffixes = [path, posixpath.basename(path)], ["", ".py", ".ipynb"]
        else:
            stems = [without_notebook_importer(name).replace(".", "/")]
            suffixes = [".py", "/__init__.py", ".ipynb"]
        endings = [stem + suffix for stem in stems for suffix in suffixes]
        folder = posixpath.dirname(main.document.file)
        paths = [posixpath.normpath(posixpath.join(folder, ending)) for ending in endings]
        if package not in sys.stdlib_module_names:
            # Elsewhere in the archive, the student reached it through sys.path.
            tails = tuple(f"/{ending}" for ending in endings)
            paths += sorted((p for p in self.code if f"/{p}".endswith(tails)), key=len)
        return next((self.code[p] for p in paths if self.code.get(p, main) is not main), None)


def without_notebook_importer(module: str) -> str:
    return re.sub(r"^ipynb\.fs\.(full|defs)\.+", "", module)


def _imported(parsed: Parsed, own_name: str) -> Iterator[str]:
    """Every module that the file's imports may name, parent packages included."""
    package = own_name.split(".") if own_name else []
    if not parsed.document.file.endswith("__init__.py"):
        package = package[:-1]
    for piece in parsed.pieces:
        yield from (RUN + script for script in piece.scope.scripts)
        for node in piece.scope.imports:
            base: list[str] = []
            if isinstance(node, ast.ImportFrom):
                base = package[: max(len(package) - node.level + 1, 0)] if node.level else []
                base = base + (node.module.split(".") if node.module else [])
            for alias in node.names:
                parts = (base + alias.name.split("."))[:10]
                yield from (".".join(parts[:size]) for size in range(1, len(parts) + 1))
