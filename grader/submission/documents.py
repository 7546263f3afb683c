"""From a file's bytes to its cells, going by what the file holds rather than by its name."""

from __future__ import annotations

import json
import re
from importlib.util import decode_source
from typing import Any, NamedTuple

from grader.i18n import translator
from grader.notebooks import without_hints
from grader.submission.lexing import masked
from grader.submission.program import Unreadable
from grader.submission.tags import Tags, tags_of

_ = translator(__file__)

_FORMATS = {
    "PDF": rb"%PDF-",
    "HTML": rb"(?is)\s*(<!--.*?-->\s*)?<(!doctype html|html|head|meta|body)\b",
    "RTF": rb"\{\\rtf",
    "LaTeX": rb"\s*\\documentclass",
    "Office": rb"\xd0\xcf\x11\xe0",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
}
_OTHER_ARCHIVE = re.compile(rb"(?s)Rar!|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ|.{257}ustar[\0 ]")
_CONFLICT_MARKERS = [re.compile(rf"(?m)^{sign}{{7}}(?: |$)") for sign in "<=>"]
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


class Cell(NamedTuple):
    """Cells are numbered from 1, text cells included. A module is one cell with no number.

    `outputs` are as the file has them. A text cell's attachments count among them.
    """

    number: int | None
    source: str
    is_code: bool = True
    tags: Tags = Tags()
    outputs: tuple[object, ...] = ()


class Document(NamedTuple):
    file: str
    cells: tuple[Cell, ...]
    is_notebook: bool = False
    language: str = ""


def read_document(file: str, data: bytes) -> Document:
    head = data[:4096].lstrip(_BYTE_ORDER_MARKS)
    if not data.strip(_BYTE_ORDER_MARKS + b" \t\r\n\0"):
        raise _empty(file)
    for name, signature in _FORMATS.items():
        if re.match(signature, head):
            raise wrong_format(file, name)
    if _OTHER_ARCHIVE.match(head):
        raise Unreadable(
            _("{file} is an archive, but not a zip. Hand in a .zip file instead.", file=file)
        )
    is_json = re.match(rb'\s*(<{7}.*\s*)?\{\s*(["}<]|$)', head.replace(b"\0", b""))
    document = _notebook(file, data) if is_json else _module(file, data)
    for cell in document.cells:
        if cell.is_code and "<<<<<<<" in cell.source and _has_conflict(masked(cell.source)):
            raise _conflict(file)
    if not any(cell.source.strip() for cell in document.cells):
        raise _empty(file)
    return document


def clean_text(text: str) -> str:
    """With Unix line ends, and nothing that UTF-8 cannot hold."""
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def wrong_format(file: str, name: str) -> Unreadable:
    return Unreadable(
        _(
            "{file} is in {format} format, which cannot be run. "
            "Hand in the notebook (.ipynb) or the Python file (.py) itself.",
            file=file,
            format=name,
        )
    )


def not_python(file: str) -> Unreadable:
    return Unreadable(
        _(
            "{file} is neither a notebook nor Python code. "
            "Hand in the notebook (.ipynb) or the Python file (.py) that holds your answers.",
            file=file,
        )
    )


def _module(file: str, data: bytes) -> Document:
    try:
        text = decode_source(data)
    except (SyntaxError, ValueError, LookupError) as error:
        raise _wrong_encoding(file) from error
    if "\0" in text:
        raise _wrong_encoding(file)
    return Document(file, (Cell(None, clean_text(text)),))


def _notebook(file: str, data: bytes) -> Document:
    try:
        notebook = json.loads(data, strict=False)
    except UnicodeDecodeError as error:
        cut_short = error.end == len(error.object)
        raise (_damaged(file) if cut_short else _wrong_encoding(file)) from error
    except (ValueError, RecursionError) as error:
        conflict = _has_conflict(clean_text(data.decode(errors="replace")))
        raise (_conflict(file) if conflict else _damaged(file)) from error
    if "cells" not in notebook and "worksheets" not in notebook:
        raise not_python(file)
    entries = notebook.get("cells")
    if _is_too_old(notebook):
        raise Unreadable(
            _(
                "{file} is a notebook in format 1 or 2, which is too old to be graded. "
                "Open it in Jupyter, save it, and hand it in again.",
                file=file,
            )
        )
    if "worksheets" in notebook:
        entries = _upgraded_cells(file, notebook)
    if not isinstance(entries, list):
        raise _damaged(file)
    cells = tuple(_cell(n, entry) for n, entry in enumerate(entries, 1) if isinstance(entry, dict))
    if len({cell.number for cell in cells}) < len(cells):
        cells = tuple(cell._replace(number=number) for number, cell in enumerate(cells, 1))
    return Document(file, cells, True, _language(notebook.get("metadata")))


def _is_too_old(notebook: dict[str, Any]) -> bool:
    """Format 1 need not give its number, but it alone keeps a cell's source under `code`."""
    if "worksheets" in notebook:
        return notebook.get("nbformat") in (1, 2)
    cells = notebook["cells"] if isinstance(notebook["cells"], list) else []
    keys = {key for cell in cells if isinstance(cell, dict) for key in cell}
    return "code" in keys and "source" not in keys


def _upgraded_cells(file: str, notebook: dict[str, Any]) -> object:
    # Importing nbformat takes longer than a whole grading, and format 4 needs no conversion.
    import nbformat

    library: Any = nbformat
    try:
        version = notebook.setdefault("nbformat", 3)
        notebook["metadata"] = {}
        for sheet in notebook["worksheets"]:
            for cell in sheet["cells"]:
                cell["outputs"] = []
        return library.convert(library.versions[version].to_notebook_json(notebook), 4).cells
    except Exception as error:  # A malformed file can make nbformat raise anything.
        raise _damaged(file) from error


def _cell(number: int, entry: dict[str, Any]) -> Cell:
    source = entry.get("source", entry.get("input"))
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    is_code = entry.get("cell_type", "code") == "code"
    tags, outputs = tags_of(entry.get("metadata")), entry.get("outputs")
    if isinstance(attached := entry.get("attachments"), dict):
        outputs = [{"data": each, "attachment": name} for name, each in attached.items()]
    text = without_hints(clean_text(text), keep_lines=is_code)
    return Cell(
        tags.run or number, text, is_code, tags, (*outputs,) if type(outputs) is list else ()
    )


def _language(metadata: object) -> str:
    match metadata:
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return clean_text(name[:40])
    return ""


def _has_conflict(text: str) -> bool:
    return all(marker.search(text) for marker in _CONFLICT_MARKERS)


def _empty(file: str) -> Unreadable:
    return Unreadable(
        _("{file} is empty. Save your work, check the file, and hand it in again.", file=file)
    )


def _damaged(file: str) -> Unreadable:
    return Unreadable(
        _(
            "{file} is a truncated or damaged notebook: saving or uploading it may have been "
            "interrupted. Check that it opens in Jupyter, save it, and hand it in again.",
            file=file,
        )
    )


def _conflict(file: str) -> Unreadable:
    return Unreadable(
        _(
            "{file} holds merge-conflict markers (<<<<<<<, =======, >>>>>>>), so it has two "
            "versions of your work. Keep one, delete the markers, and hand it in again.",
            file=file,
        )
    )


def _wrong_encoding(file: str) -> Unreadable:
    if not file.lower().endswith((".py", ".ipynb", ".txt")):
        return not_python(file)
    return Unreadable(
        _(
            "{file} is not text in UTF-8 or in an encoding that it declares. "
            "Save it with the UTF-8 encoding and hand it in again.",
            file=file,
        )
    )
