"""Tells code from strings and comments in text that may not be valid Python."""

from __future__ import annotations

import re
from collections.abc import Iterator

from grader.submission.fstrings import Formatted, Malformed, formatted_at

COMMENT = r"#[^\n]*"
# A quote that never closes takes the rest of its line, or of the text if it is a triple one,
# so that nothing is scanned twice.
STRING = (
    r'"""(?:[^\\]|\\[\s\S]|\\\Z)*?(?:"""|\Z)'
    r"|'''(?:[^\\]|\\[\s\S]|\\\Z)*?(?:'''|\Z)"
    r'|"(?:[^"\\\n]|\\[\s\S])*"'
    r"|'(?:[^'\\\n]|\\[\s\S])*'"
)
UNCLOSED = r"""["'](?:[^\\\n]|\\[\s\S])*"""
LITERAL = re.compile(f"{COMMENT}|{STRING}|{UNCLOSED}")
_TOKEN = re.compile(rf"{COMMENT}|{STRING}|{UNCLOSED}|\\\n|[()\[\]{{}}\n]")
_PREFIXES = frozenset("fFtTrR")
_MOST_MALFORMED = 20


def tokens(
    text: str, at: int, stop: int, kinds: re.Pattern[str] = _TOKEN
) -> Iterator[tuple[int, int, Formatted | None]]:
    """Where each string, comment, bracket and line end starts and stops."""
    malformed = 0
    while token := kinds.search(text, at, stop):
        start, at = token.span()
        formatted = None
        if text[start - 1 : start] in _PREFIXES and malformed < _MOST_MALFORMED:
            try:
                formatted = formatted_at(text, start, stop)
            except Malformed:  # it ends where an ordinary string would
                malformed += 1
        at = formatted.end if formatted else at
        yield start, at, formatted


def masked(text: str) -> str:
    """Text of the same length, with comments blanked and each string turned into `"___"`."""
    parts, last = [], 0
    for start, end, _formatted in tokens(text, 0, len(text), LITERAL):
        size = end - start
        mask = " " * size if text[start] == "#" else f'"{"_" * (size - 2)}"'[:size]
        parts += [text[last:start], mask]
        last = end
    return "".join(parts) + text[last:]


def end_of_line(text: str, start: int) -> int:
    """Where the next logical line starts: past open brackets, strings and backslashes."""
    depth = 0
    for at, end, _formatted in tokens(text, start, len(text)):
        if text[at] in "([{":
            depth += 1
        elif text[at] in ")]}":
            depth -= 1
        elif text[at] == "\n" and depth <= 0:
            return end
    return len(text)


def logical_lines(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    while start < len(text):
        end = end_of_line(text, start)
        yield start, end
        start = end


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t\xa0"))]


def dedented(text: str) -> str:
    """Without the indentation of its first line of code. The inside of strings stays."""
    first = re.search(r"(?m)^([^\S\n]*)[^\s#]", text)
    if not first or not first[1]:
        return text
    lines = [text[start:end] for start, end in logical_lines(text)]
    last = masked(lines[-1])
    if sum(map(last.count, "([{")) > sum(map(last.count, ")]}")):
        lines[-1:] = re.split(r"(?<=\n)", lines[-1])
    return "".join(line.removeprefix(first[1]) for line in lines)
