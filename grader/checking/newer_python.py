"""Recognises what later versions of Python added, so that it is not taken for a mistake."""

from __future__ import annotations

import re

from grader.submission.lexing import LITERAL, masked

Version = tuple[int, int]
OLDEST: Version = (3, 10)

_SYNTAX: dict[Version, str] = {
    (3, 11): r"\bexcept *\*",
    (3, 12): r"^ *type +\w+ *(\[.{,200}\] *)?=|\b(def|class) +\w+ *\[",
    (3, 14): r"^ *except +[\w.]+( *, *(\w+\.)*[A-Z]\w+)+ *:",
}
_NAMES: dict[Version, dict[str, str]] = {
    (3, 11): {
        "typing": "Self|Never|LiteralString|Required|NotRequired|TypeVarTuple|Unpack|assert_never",
        "enum": "StrEnum",
        "math": "cbrt|exp2",
        "operator": "call",
        "datetime": "UTC",
        "contextlib": "chdir",
    },
    (3, 12): {"itertools": "batched", "math": "sumprod", "typing": "override"},
    (3, 13): {"copy": "replace", "math": "fma", "typing": "ReadOnly|TypeIs"},
    (3, 14): {"heapq": r"heap(ify|push|pop|replace|pushpop)_max", "functools": "Placeholder"},
}
_PREFIX = re.compile(r"(?i)(?<!\w)(?:r?([ft])|([ft])r)\Z")
_BACKSLASH_IN_FIELD = re.compile(r"""\{[^{}\\]{,200}["'][^{}"'\\]{,50}\\""")


def version_of(text: str) -> Version:
    major, minor = text.split(".")
    return int(major), int(minor)


def needed_by(source: str) -> Version:
    """The first version that has all of this code's syntax and names, as far as we know them."""
    code, found = masked(source), [OLDEST, *_needed_by_strings(source)]
    found += [version for version, form in _SYNTAX.items() if re.search(form, code, re.MULTILINE)]
    for version, modules in _NAMES.items():
        forms = (
            rf"\b({m}\.|from {m} import [^;\n]{{,200}}\b)({names})\b"
            for m, names in modules.items()
        )
        found += [version] if re.search("|".join(forms), code) else []
    return max(found)


def _needed_by_strings(source: str) -> list[Version]:
    found = []
    for string in LITERAL.finditer(source):
        prefix = _PREFIX.search(source, max(string.start() - 2, 0), string.start())
        if not prefix or string[0].startswith("#"):
            continue
        text = string[0].replace("{{", "")
        # An older Python ends the string inside a field, at the first quote or line break.
        rest = source[string.end() : string.end() + 500]
        is_cut = text.rfind("{") > text.rfind("}") and re.search(rf"\}}[^\n]*{text[0]}", rest)
        if (prefix[1] or prefix[2]).lower() == "t":
            found.append((3, 14))
        elif is_cut or _BACKSLASH_IN_FIELD.search(text):
            found.append((3, 12))
    return found
