"""What a notebook saved with a cell, as text, Markdown and pictures. Its HTML is never used."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from grader.submission.documents import Cell, clean_text
from grader.submission.outputs import (
    COLOURS,
    IMAGE_BYTES,
    OTHER_FIGURE,
    decoded,
    image_address,
    joined,
)

MOST_OUTPUTS = 100
_ONLY_A_NAME = re.compile(r"\s*(<[\w.]+( object)?( at 0x\w+)?>)?\s*")
_SVG = re.compile(rb"(?s)\s*(<\?xml.{,500}?)?<svg\b")


class Output(NamedTuple):
    """A `picture` holds a `data:` address, and a `note` our own words on what is not shown."""

    kind: Literal["printed", "stderr", "raised", "markdown", "picture", "note"]
    content: str


def saved_outputs(cell: Cell) -> Iterator[Output]:
    found = [each for output in cell.outputs[: 100 * MOST_OUTPUTS] for each in _read(output)]
    merged: list[Output] = []
    for kind, run in groupby(found, lambda each: each.kind):
        alike = list(run)
        if kind in ("printed", "stderr", "raised"):
            text = _as_a_terminal_shows("".join(each.content for each in alike))
            merged += [Output(kind, text)] if text else []
        else:
            merged += alike[:1] if len(set(alike)) == 1 and kind == "note" else alike
    yield from merged[:MOST_OUTPUTS]
    if len(merged) > MOST_OUTPUTS or len(cell.outputs) > 100 * MOST_OUTPUTS:
        yield Output("note", "This cell has more outputs, which are not shown.")


def attachments(cell: Cell) -> Iterator[tuple[str, str]]:
    """The name by which a text cell shows each picture that is attached to it, and its address."""
    for output in cell.outputs:
        match output:
            case {"attachment": str(name), "data": dict(data)}:
                yield f"attachment:{name}", _picture(data)


def picture_address(data: bytes) -> str:
    """A browser runs and loads nothing of an SVG file that it shows as an image."""
    if len(data) <= IMAGE_BYTES and _SVG.match(data) and b"<!ENTITY" not in data:
        return f"data:image/svg+xml;base64,{base64.b64encode(data).decode()}"
    return image_address(data)


def _read(output: object) -> Iterator[Output]:
    match output:
        case {"data": dict(data)}:
            yield from _displayed(data)
        case {"text": text, "name": "stderr"}:
            yield Output("stderr", joined(text))
        case {"text": text}:
            yield Output("printed", joined(text))
        case {"traceback": [_, *_] as lines}:
            yield Output("raised", "".join(f"{joined(line)}\n" for line in lines))
        case {"ename": str(name), "evalue": str(message)}:
            yield Output("raised", f"{name}: {message}\n")


def _displayed(data: dict[str, object]) -> Iterator[Output]:
    if address := _picture(data):
        yield Output("picture", address)
    elif text := joined(data.get("text/markdown") or data.get("text/latex")):
        yield Output("markdown", clean_text(text))
    elif any(map(OTHER_FIGURE.match, data)):
        yield Output("note", "A figure is not shown: it is interactive, damaged or too large.")
    elif any("widget" in kind for kind in data):
        yield Output("note", "A widget is not shown.")
    elif data.keys() - {"text/plain"} and _ONLY_A_NAME.fullmatch(joined(data.get("text/plain"))):
        yield Output("note", "An output in HTML or JavaScript is not shown.")
    else:
        yield Output("printed", joined(data.get("text/plain")) + "\n")


def _picture(data: dict[str, object]) -> str:
    files = [*decoded([joined(data[kind]) for kind in ("image/png", "image/jpeg") if kind in data])]
    if drawing := joined(data.get("image/svg+xml")):
        # An attachment is in base64, and an output is not.
        files += [drawing.encode(errors="replace")] if "<" in drawing else decoded([drawing])
    return next(filter(None, map(picture_address, files)), "")


def _as_a_terminal_shows(text: str) -> str:
    """A progress bar has written its line over and over."""
    lines = COLOURS.sub("", text).replace("\b", "").split("\n")
    return clean_text("\n".join(each.rstrip("\r").rpartition("\r")[2] for each in lines)).rstrip()
