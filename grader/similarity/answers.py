"""Finds the values and written answers in a cell's text. Parsing it would take ten times longer."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

_STRING = (
    r'[rRuUfF]{0,2}(?:"""[\s\S]*?(?:"""|\Z)'
    r"|'''[\s\S]*?(?:'''|\Z)"
    r"""|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)"""
)
_ASSIGNMENT = re.compile(r"(?m)^(\w+) *(?::[^=\n]{1,80})?\+?=(?!=)")
_PART = re.compile(rf"{_STRING}|#.*|\\\n|[][(){{}}\n]")
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|#.*")
_NAME = re.compile(r"\b(?!None\b|True\b|False\b)[^\W\d]")
_TOKEN = re.compile(r"[^\W\d_]+|(?:(?<!\w)-)?\d+(?:\.\d+)?")
_DECIMAL = re.compile(r"\d+\.\d+")
LONGEST_VALUE = 5000
_MOST_ASSIGNMENTS = 1000


class Assigned(NamedTuple):
    """The statement is `source[start:end]`, and its value begins at `value`."""

    name: str
    start: int
    value: int
    end: int


def assignments(source: str, names: Collection[str]) -> Iterator[Assigned]:
    """The unindented statements that give one of these names a value."""
    at = 0
    for _each in range(_MOST_ASSIGNMENTS):
        if not (found := _ASSIGNMENT.search(source, at)):
            return
        at = found.end()
        if found[1] in names:
            at = _end_of_statement(source, at)
            yield Assigned(found[1], found.start(), found.end(), at)


def _end_of_statement(source: str, start: int) -> int:
    depth = 0
    for part in _PART.finditer(source, start):
        if part[0] == "\n" and depth <= 0:
            return part.start()
        if depth > 0 and part.start() > start + LONGEST_VALUE:
            break
        depth += (part[0] in ("(", "[", "{")) - (part[0] in (")", "]", "}"))
    # A bracket that is never closed must not hide the code below it.
    return source.find("\n", start) % (len(source) + 1) if depth > 0 else len(source)


def plain_value(text: str) -> str | None:
    """Its words and numbers, whatever the quotes, case and separators. None if it is computed."""
    if len(text) > LONGEST_VALUE or _NAME.search(_STRING_OR_COMMENT.sub(" ", text)):
        return None
    text = _STRING_OR_COMMENT.sub(lambda found: (found[1] or "").lstrip("rRuUfF"), text).strip()
    text = text.replace("\\n", " ").casefold()
    items = text.split(",") if text.startswith("{") else [text]
    plain = " ".join(sorted(" ".join(_TOKEN.findall(each)) for each in items))
    if "." in plain:
        plain = _DECIMAL.sub(lambda number: f"{float(number[0]):.6g}", plain)
    return "" if plain == "none" else plain.strip()
