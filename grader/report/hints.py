"""Finds a statement's hints. An author writes each as a quotation that opens with a marker:

> [!HINT] Which state has waited longest?
"""

from __future__ import annotations

import re
from typing import NamedTuple

from grader.i18n import translator

_ = translator(__file__)

_MARKER = re.compile(r"> ?\[!HINT\] *", re.IGNORECASE)
_QUOTE = re.compile(r"^ {0,3}> ?")
_FENCE = re.compile(r" *(`{3,}(?!.*`)|~{3,})(.*)")


class Passage(NamedTuple):
    """A stretch of a statement's Markdown. A hint has a label, and the text around it has none."""

    text: str
    label: str = ""


def passages(statement: str) -> list[Passage]:
    """Cuts a statement at its hints, and labels them in the current language."""
    runs: list[tuple[bool, list[str]]] = [(False, [])]
    fence = ""
    for line in statement.split("\n"):
        is_hint, lines = runs[-1]
        if not fence and (marker := _MARKER.match(line)):
            runs.append((True, [line[marker.end() :]]))
        elif not is_hint:
            lines.append(line)
            fence = _open_fence(fence, line)
        elif line.strip():
            lines.append(_QUOTE.sub("", line))
        else:
            runs.append((False, []))
    kept = [(is_hint, "\n".join(lines)) for is_hint, lines in runs if "".join(lines).strip()]
    total = sum(is_hint for is_hint, _text in kept)
    labels = (_("Hint {number} of {total}", number=n + 1, total=total) for n in range(total))
    return [Passage(text.strip("\n"), next(labels) if is_hint else "") for is_hint, text in kept]


def _open_fence(fence: str, line: str) -> str:
    """The fence of the block of code that is open after this line, or an empty text."""
    found = _FENCE.match(line)
    if not found:
        return fence
    if not fence:
        return found[1]
    return "" if found[1].startswith(fence) and not found[2].strip() else fence
