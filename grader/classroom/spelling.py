"""How names are searched for and put in order: whatever their accents and their case."""

from __future__ import annotations

import unicodedata

# Letters that Unicode does not take apart. dashboard.js has the same ones.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'"}
)


def folded(text: str) -> str:
    """Élodie is elodie, Søren is soren, and Strauß is strauss."""
    apart = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in apart if not unicodedata.combining(each)).translate(_LETTERS)
