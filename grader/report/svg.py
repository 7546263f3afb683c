"""Build the inline SVG of a `Figure`, with every text and attribute escaped.

A figure brings its own background and uses neither ids nor style sheets, so it looks the same in
a page, a notebook or an <img>. The feedback page recolours this palette in dark mode.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from grader.report.text import one_line, shortened
from grader.result import Figure

PAPER = "#fff"
INK = "#1c2430"
MUTED = "#596474"
RULE = "#dde1e7"
BLUE = "#1f62c4"
ORANGE = "#c2480a"
GREEN = "#17754a"
PURPLE = "#7b45b5"
PALE_BLUE = "#b7d6fa"
PALE_ORANGE = "#fde3cf"
SHADES = ("#f6f5ef", "#dbe5c3", "#b4bf95", "#929c78")

IN_THE_DARK = {
    PAPER: "#191e26",
    INK: "#e4e8ee",
    MUTED: "#a2adbc",
    RULE: "#333c49",
    BLUE: "#7db4ff",
    ORANGE: "#ffa262",
    GREEN: "#62cf9a",
    PURPLE: "#c5a0f2",
    PALE_BLUE: "#2b5288",
    PALE_ORANGE: "#553018",
    **dict(zip(SHADES, ("#20262d", "#36432f", "#566343", "#717d56"))),
}

FONT_SIZE = 12
# The widest drawing whose text, at FONT_SIZE, is still legible when it is shrunk to fit a phone.
PHONE_WIDTH = 332
_LEGIBLE_SIZE = 11
_MARGIN = 10
_LEGEND_ROW = 20
_SWATCH = 26


class Svg(str):
    """Markup made by `element`. Any other string is text."""

    __slots__ = ()


class Key(NamedTuple):
    """A line of a legend. The swatch is drawn about the origin, within 22 by 16."""

    swatch: Svg
    label: str


def element(tag: str, *children: str, **attributes: str | float | None) -> Svg:
    """`element("text", "a < b", font_size=12)`. Attributes that are None are left out."""
    opening = tag + "".join(
        f' {name.replace("_", "-")}="{_attribute(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return Svg(f"<{opening}>{join(children)}</{tag}>" if children else f"<{opening}/>")


def join(parts: Iterable[str]) -> Svg:
    return Svg("".join(p if isinstance(p, Svg) else escape(one_line(p), False) for p in parts))


def coordinate(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def label(text: str, length: int) -> str:
    """`text` on one line of at most `length` characters."""
    return shortened(one_line(text), length)


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """The width of `text` in the figures' font, erring on the wide side."""
    return size * sum(_character_width(character) for character in text)


def figure(
    parts: Iterable[Svg],
    caption: str,
    *,
    width: float,
    height: float,
    legend: Iterable[Key] = (),
    legend_width: float = 240,
) -> Figure:
    """Frame a drawing that spans (0, 0) to (width, height), and set its legend below it.

    The legend wraps at the drawing's width, or at `legend_width` under a narrower drawing.
    """
    keys = list(legend)
    widths = [_key_width(key) for key in keys]
    full_width = max(width, min(legend_width, sum(widths) + 1), *widths)
    rows = _legend_rows(keys, full_width)
    outer_width = round(full_width + 2 * _MARGIN)
    outer_height = round(height + 2 * _MARGIN + (len(rows) * _LEGEND_ROW + 6 if rows else 0))
    left = round((width - outer_width) / 2)
    markup = element(
        "svg",
        element("rect", x=left, y=-_MARGIN, width="100%", height="100%", rx=8, fill=PAPER),
        *parts,
        *(
            _legend_row(row, width / 2, height + (index + 0.9) * _LEGEND_ROW)
            for index, row in enumerate(rows)
        ),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{left} {-_MARGIN} {outer_width} {outer_height}",
        width=outer_width,
        height=outer_height,
        role="img",
        aria_label=caption,
        font_family="Helvetica,Arial,sans-serif",
        font_size=FONT_SIZE,
        text_anchor="middle",
        fill=INK,
        stroke_linejoin="round",
    )
    return Figure(str(markup), caption)


def least_width(markup: str) -> int:
    """The width in pixels to which a figure can shrink before its smallest text is illegible."""
    number = r'="(\d+(?:\.\d+)?)"'
    width = re.match(rf"\s*<svg\b[^<>]* width{number}", markup)
    if not width or "<text" not in markup:
        return 0
    sizes = map(float, re.findall(rf" font-size{number}(?=[^<>]*>)", markup))
    smallest = max(min(sizes, default=FONT_SIZE), _LEGIBLE_SIZE)
    return math.ceil(float(width[1]) * _LEGIBLE_SIZE / smallest)


def _attribute(value: str | float) -> str:
    return escape(one_line(value)) if isinstance(value, str) else coordinate(value)


def _character_width(character: str) -> float:
    if character in " .,:;!'()[]ijlftrI":
        return 0.34
    if character in "MWmw%@" or character > "\u024f":
        return 1.0
    return 0.78 if character.isupper() else 0.59


def _key_width(key: Key) -> float:
    return _SWATCH + text_width(key.label) + 10


def _legend_rows(keys: list[Key], width: float) -> list[list[Key]]:
    rows: list[list[Key]] = []
    for key in keys:
        if not rows or sum(map(_key_width, [*rows[-1], key])) > width:
            rows.append([])
        rows[-1].append(key)
    return rows


def _legend_row(keys: list[Key], centre: float, y: float) -> Svg:
    x = centre - sum(map(_key_width, keys)) / 2 + _SWATCH / 2 + 2
    drawn = []
    for key in keys:
        words = element("text", key.label, x=_SWATCH / 2 + 2, y=4, fill=MUTED)
        place = f"translate({coordinate(x)} {coordinate(y)})"
        drawn.append(element("g", key.swatch, words, transform=place))
        x += _key_width(key)
    return element("g", *drawn, text_anchor="start")
