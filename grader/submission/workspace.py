"""The code files of a submission, and how they import one another."""

from __future__ import annotations

import posixpath
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath

from grader.submission.answers import definitions
from grader.submission.archives import leads_outside
from grader.submission.blanks import blanks_of
from grader.submission.documents import Cell, Document
from grader.submission.limits import Allowance
from grader.submission.outside import moved_entries, redirected
from grader.submission.parsing import Parsed, parse
from grader.submission.program import OWN_PYTHON, Version, Wanted
from grader.submission.sections import lay_over

_RUN = re.compile(r"""(?:-\S+ +)*(?:"([^"]+)"|'([^']+)'|((?:\\ |\S)+))""")
_QUOTED_SCRIPT = re.compile(r"""["']([^"'\n]+\.(?:py|ipynb))["']""")
_NEVER_IMPORTED = ("conftest", "sitecustomize", "usercustomize")


class Workspace:
    def __init__(
        self,
        wanted: Sequence[Wanted],
        reserved: Collection[str],
        allowance: Allowance,
        material: Mapping[str, Path] | None = None,
        python: Version = OWN_PYTHON,
    ):
        self.python = python
        self.asked = wanted
        self.wanted = {answer.name: answer for answer in wanted if answer.cell}
        self.wanted |= {answer.name: answer for answer in wanted if not answer.cell}
        self.reserved = {*reserved, *_NEVER_IMPORTED}
        self.allowance = allowance
        self.material = material or {}
        self.code: dict[str, Parsed] = {}
        self.data: dict[str, bytes] = {}
        self.written: set[str] = set()
        self._named: dict[tuple[Parsed, str], list[Parsed]] = {}

    def add(self, document: Document) -> Parsed:
        if moved := moved_entries(self.material):  # another tool's handout has the first paths
            cells = (
                cell._replace(source=redirected(cell.source, moved)) if cell.is_code else cell
                for cell in document.cells
            )
            document = document._replace(cells=tuple(cells))
        parsed = parse(document, self.wanted, self.allowance, self.python)
        self.code[document.file] = parsed
        if parsed.asides:
            self._take_from_asides(parsed)
        lay_over(parsed, blanks_of(self.asked), self.wanted)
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

    def drop_unedited_material(self, main: Parsed, files: Mapping[str, bytes]) -> bool:
        """Forgets the course's code that came back unchanged. Says whether there was any."""
        before = len(self.code)
        for name, original in self.material.items():
            path = posixpath.join(posixpath.dirname(main.document.file), name)
            if path not in self.code or path in self.written or path == main.document.file:
                continue
            if (
                name.endswith(".py")
                and files[path].splitlines() == original.read_bytes().splitlines()
            ):
                del self.code[path]
                self.data.pop(path, None)
        self._named.clear()
        return len(self.code) < before

    def _take_from_asides(self, parsed: Parsed) -> None:
        """Code under `%%timeit` replaces nothing, but it may hold the only copy of an answer."""
        lacking = {n for n in self.wanted if not definitions(parsed.pieces, n, self.wanted)}
        taken = {name for piece in parsed.pieces for name in piece.scope.now.binds} - lacking
        cells = {piece.place.cell for piece in parsed.asides if piece.scope.now.binds & lacking}
        new = (p for p in parsed.asides if p.scope.now.binds and not p.scope.now.binds & taken)
        parsed.pieces += [piece for piece in new if piece.place.cell in cells]

    def helpers(self, main: Parsed) -> list[Parsed]:
        """The files that `main` may import or run, directly or not. Running it decides which."""
        found, folder = [main], posixpath.dirname(main.document.file)
        seen = {main}
        for parsed in found:
            if (parsed, folder) not in self._named:
                named = (self.files_for(stem, main) for stem in sorted(_stems(parsed)))
                self._named[parsed, folder] = list(dict.fromkeys(chain.from_iterable(named)))
            found += [each for each in self._named[parsed, folder] if each not in seen]
            seen.update(self._named[parsed, folder])
        return found[1:]

    def files_for(self, stem: str, main: Parsed) -> list[Parsed]:
        """One beside `main`, or else any that the student may have reached through sys.path."""
        package, folder = stem.partition("/")[0], posixpath.dirname(main.document.file)
        endings = [f"/{stem}{suffix}" for suffix in ("", ".py", "/__init__.py", ".ipynb")]
        paths = [path for ending in endings if (path := (folder + ending).lstrip("/")) in self.code]
        if not paths and package not in sys.stdlib_module_names:
            paths = [path for path in self.code if f"/{path}".endswith(tuple(endings))]
        return [] if package in self.reserved else [self.code[path] for path in paths]


def scripts_of(parsed: Parsed) -> list[str]:
    """What it gives `%run`. Where that is a variable, any script that it names in quotes."""
    lines = (_RUN.match(line) for piece in parsed.pieces for line in piece.scope.scripts)
    names = ["".join(each.groups("")).replace("\\ ", " ") for each in lines if each]
    if any("$" in name or "{" in name for name in names):
        names += [name for piece in parsed.pieces for name in _QUOTED_SCRIPT.findall(piece.source)]
    return [name.replace("\\", "/") for name in names]


def without_notebook_importer(module: str) -> str:
    return re.sub(r"^ipynb\.fs\.(full|defs)\.+", "", module)


def _stems(parsed: Parsed) -> set[str]:
    """The path of every module that it may name, parent packages included."""
    stems = {posixpath.basename(script) for script in scripts_of(parsed)}
    for node in (node for piece in parsed.pieces for node in piece.scope.imports):
        for alias in node.names:
            dotted = f"{getattr(node, 'module', None) or ''}.{alias.name}".lstrip(".")
            parts = without_notebook_importer(dotted).split(".")[:10]
            stems.update("/".join(parts[:size]) for size in range(1, len(parts) + 1))
    return stems
