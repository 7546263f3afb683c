"""Find an export's assignment columns, their maximum, and how it writes numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grader.classroom.roster import column_titled, role_of
from grader.classroom.sheets import Sheet, parse_number, plain
from grader.errors import GraderError

_NUMBER = r"\d+(?:[.,\s]\d+)*"
_CANVAS = re.compile(r"(?P<name>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_CANVAS_TOTAL = re.compile(r"\b(current|final|override) (score|points|grade|status)\b", re.I)
_BLACKBOARD = re.compile(
    rf"(?P<name>.*?)\s*\[(?P<kind>[^\[\]\d]*)(?P<max>{_NUMBER})[^\[\]]*\]\s*(?:\|\s*(?P<id>\d+))?",
    re.DOTALL,
)
_BLACKBOARD_TOTAL = re.compile(r"up to|jusqu", re.I)
_BRIGHTSPACE = re.compile(
    rf"(?P<name>.*?)\s+Points\s+Grade\s*(?:<.*?MaxPoints:\s*(?P<max>{_NUMBER}).*>|<.*>)?",
    re.DOTALL | re.I,
)
_OUT_OF = re.compile(rf"(?P<name>.*?)[\s(]*(?:/|\bout of|\bsur)\s*(?P<max>{_NUMBER})\)?", re.I)


@dataclass(frozen=True)
class Column:
    """`name` is the title without what the LMS adds to it. `maximum` is as the file spells it."""

    index: int
    name: str
    id: str = ""
    maximum: str = ""


def choose_column(sheet: Sheet, lms: str, name: str) -> Column:
    """A plain sheet gains the column if it lacks it."""
    columns = list(_FINDERS[lms](sheet))
    chosen = _named(sheet, columns, name) if name else columns
    if not chosen and name:
        chosen = _named(sheet, list(_any_columns(sheet)), name)
    # A worksheet is one assignment's, and does not give its name.
    if not chosen and lms == "moodle":
        chosen = columns
    if len(chosen) == 1:
        return chosen[0]
    if not chosen and lms == "csv":
        return _add_column(sheet, name or "Grade")
    if not columns:
        likely = [each for each in _FINDERS if each != "csv" and any(_FINDERS[each](sheet))]
        advice = f"Did you mean --to {likely[0]}?" if likely else "Export it with the assignment."
        raise GraderError(f"{sheet.name} has no grade column as {lms} writes them. {advice}")
    titles = "".join(f"\n  {sheet.titles[each.index]}" for each in chosen or columns)
    problem = "several grade columns" if chosen else f"no column “{name}”"
    raise GraderError(f"{sheet.name} has {problem}. Name one with --column:{titles}")


def maximum_of(sheet: Sheet, column: Column, lms: str) -> float | None:
    """None only for a plain sheet that states none."""
    if not column.maximum and lms == "csv":
        return None
    value = parse_number(column.maximum)
    # 1,000 is one in France and a thousand in England.
    if value and value > 0 and not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", column.maximum):
        return value
    stated = f"gives “{column.maximum}” as the" if column.maximum else "gives no"
    raise GraderError(
        f"{sheet.name} {stated} maximum for “{column.name}”. Say what it is with --points N."
    )


def decimal_mark(sheet: Sheet, lms: str) -> str:
    columns = list(_any_columns(sheet))
    texts = [each.maximum for each in _FINDERS[lms](sheet)]
    texts += [cells[each.index] for _, cells in sheet.records() for each in columns]
    marks = Counter(found[1] for text in texts if (found := re.fullmatch(r"\d+([.,])\d+", text)))
    if marks:
        return marks.most_common(1)[0][0]
    # Moodle reads a point in any language, and in English cuts a number off at a comma.
    return "," if sheet.form.separator == ";" and lms != "moodle" else "."


def _named(sheet: Sheet, columns: list[Column], name: str) -> list[Column]:
    """Exact spellings come first: without punctuation, "A*" and "A" are one name."""
    for spell in (str.strip, str.casefold, plain):
        spellings = ((each, (sheet.titles[each.index], each.name, each.id)) for each in columns)
        if found := [
            each for each, texts in spellings if spell(name) in map(spell, filter(None, texts))
        ]:
            return found
    return []


def _add_column(sheet: Sheet, title: str) -> Column:
    for index, _ in list(sheet.records()):
        sheet.rows[index].append("")
    sheet.rows[sheet.header].append(title)
    return list(_any_columns(sheet))[-1]


def _canvas(sheet: Sheet) -> Iterator[Column]:
    section = column_titled(sheet, "Section")
    possible = next(
        (cells for _, cells in sheet.records() if "pointspossible" in plain("".join(cells))), None
    )
    for index, title in enumerate(sheet.titles):
        maximum = possible[index] if possible else ""
        if found := _CANVAS.fullmatch(title):
            yield Column(index, found["name"], found["id"], maximum)
        elif section is not None and index > section and title and not role_of(title):
            is_total = _CANVAS_TOTAL.search(title) or maximum.startswith("(")
            if not is_total and (maximum or not possible):
                yield Column(index, title, "", maximum)


def _moodle(sheet: Sheet) -> Iterator[Column]:
    index = column_titled(sheet, "Grade", "Note")
    limit = column_titled(sheet, "Maximum grade", "Note maximale")
    if index is not None:
        stated = [cells[limit] for _, cells in sheet.records() if limit is not None]
        maxima = {parse_number(text): text for text in stated if text}
        yield Column(index, sheet.titles[index], "", " and ".join(maxima.values()))


def _blackboard(sheet: Sheet) -> Iterator[Column]:
    for index, title in enumerate(sheet.titles):
        found = _BLACKBOARD.fullmatch(title)
        if found and not _BLACKBOARD_TOTAL.search(found["kind"]):
            yield Column(index, found["name"], found["id"] or "", found["max"])


def _brightspace(sheet: Sheet) -> Iterator[Column]:
    for index, title in enumerate(sheet.titles):
        if found := _BRIGHTSPACE.fullmatch(title):
            yield Column(index, found["name"], "", found["max"] or "")


def _any_columns(sheet: Sheet) -> Iterator[Column]:
    for index, title in enumerate(sheet.titles):
        if found := _OUT_OF.fullmatch(title):
            yield Column(index, found["name"], "", found["max"])
        elif title and not role_of(title):
            yield Column(index, title)


def _plain(sheet: Sheet) -> Iterator[Column]:
    """A column that holds something else is written over only when it is named."""
    records = [cells for _, cells in sheet.records()]
    for each in _any_columns(sheet):
        if each.maximum or not any(cells[each.index] for cells in records):
            yield each


_FINDERS: dict[str, Callable[[Sheet], Iterator[Column]]] = {
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "canvas": _canvas,
    "moodle": _moodle,
    "csv": _plain,
}
