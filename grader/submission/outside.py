"""Points paths such as `../data/x.csv` at the material, which keeps those files in one folder."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import quote

OUTSIDE = "outside"
CHANGES_IMPORT_PATH = re.compile(r"\bpath\.(append|insert|extend)\(|\bsys\.path *\+?=")
# `../../`, or the same in the parts of `os.path.join("..", "..", "data")` or of a `Path`.
_UP = r"""\.\.(?:[/\\]+|/?["']\)? *[,/] *["'])"""
_ONLY_UP = re.compile(r"""(?<=["'])\.\.(?:/\.\.|["'], *["']\.\.)*(?=/?["'])""")


def moved_entries(material: Iterable[str]) -> set[str]:
    """The files and folders that an import took from above the notebook's folder."""
    return {name.split("/")[1] for name in material if name.startswith(f"{OUTSIDE}/")}


def redirected(text: str, entries: set[str]) -> str:
    """Code or Markdown, with each path that leads up to one of these leading to its copy."""
    if not entries or ".." not in text:
        return text
    names = "|".join(re.escape(form) for name in sorted(entries) for form in (name, quote(name)))
    text = re.sub(rf"(?<![\w./\\])(?:\./)?(?:{_UP})+(?=(?:{names})(?![\w-]))", _inward, text)
    return _ONLY_UP.sub(_inward, text) if CHANGES_IMPORT_PATH.search(text) else text


def _inward(way_up: re.Match[str]) -> str:
    first, _dots, rest = way_up[0].partition("..")
    return first + OUTSIDE + re.sub(r"[/\\]+\.\.", "", rest).replace("..", ".")
