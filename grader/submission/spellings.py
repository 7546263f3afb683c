r"""Lets a path that opens a file on its author's Windows or Mac open it on any system.

There `Data\Map.csv` is `data/map.csv`, and an accent may be stored apart from its letter.
"""

from __future__ import annotations

import ast
import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from grader.submission.archives import leads_outside
from grader.submission.parsing import Parsed

_LONGEST_PATH = 260


def copies_as_typed(
    files: Iterable[Parsed], data: Mapping[str, bytes], material: Mapping[str, Path], room: int
) -> dict[str, bytes]:
    """A copy of a file for each other spelling of its path in the code, within `room` bytes."""
    known = {_plain(name): name for name in (*data, *material) if not name.endswith(".py")}
    copies: dict[str, bytes] = {}
    for typed in _paths(files, known) if known else ():
        path, name = posixpath.normpath(typed), known[_plain(typed)]
        if path in data or path in material or path in copies:
            continue
        size = len(data[name]) if name in data else material[name].stat().st_size
        if size <= room:
            room -= size
            copies[path] = data[name] if name in data else material[name].read_bytes()
    return copies


def _paths(files: Iterable[Parsed], known: Mapping[str, str]) -> Iterator[str]:
    nodes = (node for file in files for piece in file.pieces for node in ast.walk(piece.node))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    texts = {each for each in values if isinstance(each, str) and len(each) < _LONGEST_PATH}
    texts = {text for text in texts if not leads_outside(text)}
    yield from sorted(text for text in texts if _plain(text) in known)
    # In `"data\\" + name`, any file of the folder may be meant.
    starts = (text for text in texts if "\\" in text and _plain(text) not in known)
    folders = {_plain(folder): folder for folder in sorted(t.rpartition("\\")[0] for t in starts)}
    for plain, name in known.items() if folders else ():
        if folder := folders.get(posixpath.dirname(plain) or "."):
            yield f"{folder}\\{posixpath.basename(name)}"


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")).lower())
