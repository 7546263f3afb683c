"""Takes the figures and the printed text that a notebook saved with a cell."""

from __future__ import annotations

import base64
import posixpath
import re
import struct
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from grader.result import AnswerCell
from grader.submission.documents import Cell, clean_text

# For one answer.
MOST_IMAGES, IMAGE_BYTES = 8, 5_000_000
_MOST_PIXELS = 50_000_000
_PRINTED = 5000
_TYPES = ("image/png", "image/jpeg")
OTHER_FIGURE = re.compile(r"image/|application/vnd\.(plotly|vega|bokeh)")
COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
EMBEDDED = re.compile(r"data:image/\w+;base64,([\w+/=]+)")
_LINKED = re.compile(r"""!\[[^\]\n]*\]\(<?([^)>\n"]+)|<img [^>]*src=["']([^"'\n]+)""")
# A JPEG's frame header: 8 bits a sample, then its height and width.
_FRAME = re.compile(rb"(?s)\xff[\xc0-\xc2]\0.\x08(....)")


def shown(cell: Cell, files: Mapping[str, bytes], folder: str) -> AnswerCell:
    """The cell as a marker sees it. A text cell may show `files`, by their paths from `folder`."""
    printed, encoded = [], EMBEDDED.findall(cell.source)
    for output in cell.outputs:
        match output:
            case {"data": dict(data)} if kinds := [kind for kind in _TYPES if kind in data]:
                encoded.append(joined(data[kinds[0]]))
            case {"data": dict(data)} if any(map(OTHER_FIGURE.match, data)):
                encoded.append("")
            case {"data": {"text/plain": text}}:
                printed.append(joined(text) + "\n")
            case {"text": text}:
                printed.append(joined(text))
            case {"ename": str(name), "evalue": str(message)}:
                printed.append(f"{name}: {message}\n")
    paths = (posixpath.normpath(posixpath.join(folder, link)) for link in linked_images(cell))
    images = [*decoded(encoded), *(files[path] for path in paths if path in files)]
    text = clean_text(COLOURS.sub("", "".join(printed))).rstrip()
    return AnswerCell(
        EMBEDDED.sub("…", cell.source if cell.is_code else cell.source.strip()).strip("\n"),
        cell.is_code,
        text[:_PRINTED] + "…" * (len(text) > _PRINTED),
        addresses := [*filter(None, map(image_address, images))],
        unshown=len(images) - len(addresses),
    )


def linked_images(cell: Cell) -> list[str]:
    """The paths of the files that a text cell shows."""
    links = _LINKED.findall("" if cell.is_code else cell.source)
    return [unquote("".join(link).strip()) for link in links]


def image_address(data: bytes) -> str:
    """A `data:` address, or nothing unless this is a PNG or a JPEG of a size that can be shown."""
    if data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") and b"IEND" in data[24:]:
        kind, (width, height) = "png", struct.unpack(">II", data[16:24])
    elif data.startswith(b"\xff\xd8\xff") and (frames := _FRAME.findall(data)):
        kind, (height, width) = "jpeg", struct.unpack(">HH", frames[0])
    else:
        return ""
    if len(data) > IMAGE_BYTES or not 0 < width * height <= _MOST_PIXELS:
        return ""
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def decoded(texts: list[str]) -> Iterator[bytes]:
    for text in texts:
        try:
            yield base64.b64decode(text)
        except ValueError:
            yield b""


def joined(text: object) -> str:
    """A notebook keeps a text whole, or as a list of lines."""
    return "".join(
        each for each in (text if isinstance(text, list) else [text]) if type(each) is str
    )
