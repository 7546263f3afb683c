"""Keep a student's text from steering the terminal or the page that shows it."""

from __future__ import annotations

import re

# Controls but tab and newline; line separators; bidirectional overrides; what XML or UTF-8 bars.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_BREAKS = re.compile("[\t\n]+")


def printable(text: str) -> str:
    """`text` with each control character spelt out, as Python would write it."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return text if text.isprintable() else _BREAKS.sub(" ", printable(text))


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
