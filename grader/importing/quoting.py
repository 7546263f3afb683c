"""Puts an instructor's text into generated Python, where it has to stay text and stay readable."""

from __future__ import annotations

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def quoted(text: str, indent: str = "") -> str:
    """A string literal. One of several lines is triple-quoted, with `indent` before each line."""
    if "\n" not in text and len(text) < 70:
        literal = repr(text)
        return literal if '"' in text or "'" in text else f'"{literal[1:-1]}"'
    lines = [indent + line if line.strip() else line for line in text.split("\n")]
    body = "\n".join(["", *lines, indent[4:]])
    quote = next((each for each in ('"""', "'''") if each not in text), "")
    if quote and not _CONTROL.search(text):
        return "r" * ("\\" in text) + quote + body + quote
    return f'"""{_escaped(body)}"""'


def docstring(text: str) -> str:
    escaped = _escaped(" ".join(text.split()))
    return '"""' + re.sub(r'(?<!\\)((?:\\\\)*)"$', r'\1\\"', escaped) + '"""'


def _escaped(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
