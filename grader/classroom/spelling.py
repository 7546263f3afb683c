"""How names are searched for and put in order, and which ones a file cannot have."""

from __future__ import annotations

import re
import unicodedata

# Letters that Unicode does not take apart. dashboard.js has the same ones.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'"}
)
_DEVICES = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)


def folded(text: str) -> str:
    """Élodie is elodie, Søren is soren, and Strauß is strauss."""
    apart = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in apart if not unicodedata.combining(each)).translate(_LETTERS)


def is_reserved(file_name: str) -> bool:
    """Whether Windows takes it for a device, as it does CON and aux.py."""
    return _DEVICES.fullmatch(file_name) is not None
