"""A student's answers, with the files of their own that these need."""

from __future__ import annotations

import ast
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grader.submission import Unreadable, Wanted, limits
from grader.submission.archives import leads_outside
from grader.submission.documents import read_document
from grader.submission.outputs import linked_images
from grader.submission.parsing import Parsed, parse
from grader.submission.workspace import scripts_of, without_notebook_importer


@dataclass
class Work:
    """A student's answers. `files` are by their paths in the submission, the main one first."""

    files: dict[str, bytes]
    parsed: list[Parsed] = field(default_factory=list)
    too_large: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return next(iter(self.files))


def gather(
    main: Path,
    content: bytes,
    wanted: Mapping[str, Wanted],
    given: Collection[str],
    material: Mapping[str, Path],
) -> Work:
    """Follows imports and quoted paths from `main`. `given` are top-level names to leave out.

    The grader has the `material`, so of that only the code that the student has edited is taken.
    """
    work, folder = Work({main.name: content}), main.parent
    pending, room = [main.name], limits.DATA_BYTES
    while pending:
        name = pending.pop()
        try:
            parsed = parse(read_document(name, work.files[name]), wanted, limits.Allowance(name))
        except Unreadable:
            continue  # The grader says why.
        work.parsed.append(parsed)
        used = [*_imported(parsed, folder), *_run(parsed, folder), *_quoted(parsed, folder, given)]
        shown = [link for cell in parsed.document.cells for link in linked_images(cell)]
        for path in [*used, *filter(Path.is_file, _paths(shown, folder))]:
            other = path.relative_to(folder).as_posix()
            if other in work.files or other in work.too_large or other.split("/")[0] in given:
                continue
            if other in material and path.suffix not in (".py", ".ipynb"):
                continue
            if path.stat().st_size > room:
                work.too_large.append(other)
                continue
            work.files[other] = path.read_bytes()
            room -= len(work.files[other])
            pending += [other] if path.suffix in (".py", ".ipynb") else []
    for name in material.keys() & work.files.keys() - {main.name}:
        if work.files[name].splitlines() == material[name].read_bytes().splitlines():
            del work.files[name]
    return work


def _imported(parsed: Parsed, folder: Path) -> Iterator[Path]:
    nodes = [node for piece in parsed.pieces for node in piece.scope.imports]
    # Modules may also be in a folder that the code adds to sys.path.
    places = [folder, (folder / parsed.document.file).parent]
    places += [path for path in _named_paths(parsed, folder) if path.is_dir()]
    for node in nodes:
        module, bases = "", places
        if isinstance(node, ast.ImportFrom):
            module = node.module or ""
            if node.level:
                bases = list((folder / parsed.document.file).parents)[node.level - 1 : node.level]
        for alias in node.names:
            dotted = without_notebook_importer(f"{module}.{alias.name}".lstrip("."))
            for path in (base for base in bases if base.is_relative_to(folder)):
                for part in filter(str.isidentifier, dotted.split(".")):
                    path /= part
                    files = (path / "__init__.py", *map(path.with_suffix, (".py", ".ipynb")))
                    yield from [file for file in files if file.is_file()][:1]


def _run(parsed: Parsed, folder: Path) -> Iterator[Path]:
    """A script's folder may be a variable, so the folders that the code names are tried too."""
    scripts = scripts_of(parsed)
    names = {script + suffix for script in scripts for suffix in ("", ".py", ".ipynb")}
    paths = _paths(names, folder)
    for inner in filter(Path.is_dir, _named_paths(parsed, folder)):
        paths += _paths({name.rpartition("/")[2] for name in names}, inner)
    return filter(Path.is_file, paths)


def _quoted(parsed: Parsed, folder: Path, given: Collection[str]) -> Iterator[Path]:
    """`"data/map.csv"`, or `"data"` and `"map.csv"` apart. A copy of the answers is not data."""
    paths = _named_paths(parsed, folder)
    for inner in [path for path in paths if path.is_dir() and path.name not in given]:
        paths += _named_paths(parsed, inner)
    return (path for path in paths if path.is_file() and path.suffix not in (".ipynb", ".zip"))


def _named_paths(parsed: Parsed, folder: Path) -> list[Path]:
    texts = {
        node.value
        for piece in parsed.pieces
        for node in ast.walk(piece.node)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    return _paths(texts, folder)


def _paths(texts: Collection[str], folder: Path) -> list[Path]:
    found = []
    for text in sorted(texts):
        path = folder / os.path.normpath(text.replace("\0", " "))
        with suppress(
            OSError, ValueError
        ):  # Most texts are no path, and some are too long for one.
            is_inside = not leads_outside(text) and folder in path.parents
            if is_inside and not path.name.startswith(".") and path.exists():
                found.append(path)
    return found
