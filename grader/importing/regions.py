"""Cuts a cell at its markers: solutions, hidden tests and mark schemes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.importing.records import Cell, CellError
from grader.submission.lexing import indentation

SOLUTION, HIDDEN, SCHEME, IGNORE = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME", "IGNORE"
_WORDS = r"(BEGIN|END)[\s_-]*(SOLUTION|HIDDEN[\s_-]*TEST|MARK(?:ING)?[\s_-]*SCHEME|IGNORE)S?"
# In capitals a marker may share its line. In any other case it has to stand alone.
_MARKERS = (re.compile(rf"\b{_WORDS}\b"), re.compile(rf"(?i)^\W*{_WORDS}(?: NO PROMPT)?\W*$"))
_REGIONS = {"S": SOLUTION, "H": HIDDEN, "M": SCHEME, "I": IGNORE}


class Line(NamedTuple):
    """A line with the regions that it is in. `opens` names the one that it begins, if any."""

    text: str
    inside: frozenset[str]
    is_marker: bool = False
    opens: str = ""

    @property
    def code(self) -> str | None:
        """The line as it runs. Of a marker, that is any code in front of its comment."""
        if not self.is_marker:
            return self.text
        code, sign, _marker = self.text.rstrip("# \t").rpartition("#")
        return (code.rstrip("# \t") or None) if sign else None


def has_marker(text: str) -> bool:
    return any(map(_marker, text.split("\n")))


def lines_of(cell: Cell) -> Iterator[Line]:
    """Raises on unbalanced markers, since a solution could otherwise be handed out."""
    inside: frozenset[str] = frozenset()
    for number, text in enumerate(cell.whole.split("\n"), 1):
        if not (found := _marker(text)):
            yield Line(text, inside)
            continue
        begins, region = found[1].upper() == "BEGIN", _REGIONS[found[2][0].upper()]
        if begins == (region in inside):
            fault = f"a second BEGIN {region}" if begins else f"END {region} with no BEGIN"
            raise CellError(cell, f"line {number} has {fault}. Pair the markers.")
        yield Line(text, inside | {region}, True, region if begins else "")
        inside ^= {region}
    if inside:
        raise CellError(cell, f"BEGIN {min(inside)} has no END {min(inside)}. Pair the markers.")


def cut(cell: Cell, stub: str) -> set[str]:
    """Fills in the cell's three forms and its mark scheme, and returns the regions that it has.

    `stub` takes the place of each solution, unless its marker says NO PROMPT.
    """
    whole, solved, blank, scheme, found = [], [], [], [], set[str]()
    for line in lines_of(cell):
        found |= line.inside
        code = line.code if cell.is_code or not line.is_marker else None
        if line.inside == {SOLUTION} and line.opens and "NO PROMPT" not in line.text.upper():
            blank += [indentation(line.text) + each for each in stub.splitlines()]
        if code is None or IGNORE in line.inside:
            continue
        if SCHEME in line.inside:
            scheme.append(code)
            continue
        whole.append(code)
        solved += [code] if HIDDEN not in line.inside else []
        blank += [code] if not line.inside else []
    cell.whole, cell.solved, cell.blank = ("\n".join(each) for each in (whole, solved, blank))
    cell.mark_scheme = "\n".join(scheme).strip()
    return found


def _marker(text: str) -> re.Match[str] | None:
    return _MARKERS[0].search(text) or _MARKERS[1].search(text)
