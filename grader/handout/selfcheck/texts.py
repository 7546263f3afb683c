"""This package's few texts, which were translated when the handout was built."""

from __future__ import annotations

import json
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
_IN_ANY_CODE_PAGE = {
    **{"→": "->", "≤": "<=", "≥": ">=", "−": "-", "∞": "inf", "…": "...", "’": "'"},
    **dict.fromkeys("\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}", " "),
}


def text(key: str, **values: object) -> str:
    try:
        template: str = json.loads((HERE / "texts.json").read_bytes())[key]
    except (OSError, ValueError):  # The translations are among what is missing.
        return "Some of the handout's files are missing. Unpack its zip again in a new folder."
    return template.format(**values)


def say(message: str) -> None:
    """Prints on any stream. On Windows, a pipe has a code page with few symbols, and no arrows."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for symbol, spelling in _IN_ANY_CODE_PAGE.items():
        if not symbol.encode(encoding, "ignore"):
            message = message.replace(symbol, spelling)
    print(message.encode(encoding, "replace").decode(encoding))
