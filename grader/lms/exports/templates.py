"""The instructor's own export: read it, and give its rows back fit to be imported."""

from __future__ import annotations

from pathlib import Path

from grader.classroom.roster import EXPECTED, is_title, role_of
from grader.classroom.sheets import Sheet, as_text, plain, read_sheet

# Students can type these themselves, and no LMS needs them to find the row.
_NAME_ROLES = ("name", "first", "last", "person", "group")
_ONLINE_TEXT = ("onlinetext", "texteenligne")


def read_template(path: Path) -> Sheet:
    """Every row under the titles is as wide as they are, which Moodle insists on."""
    sheet = read_sheet(path, is_title, EXPECTED)
    width = len(sheet.titles)
    for index, _ in list(sheet.records()):
        sheet.rows[index] = (sheet.rows[index] + [""] * width)[:width]
    return sheet


def importable_rows(sheet: Sheet, lms: str) -> list[list[str]]:
    """An LMS takes its first row for the titles, and has no use for empty ones."""
    typed = [index for index, title in enumerate(sheet.titles) if _typed_by_students(title)]
    records = [index for index, _ in sheet.records()]
    rows = [list(row) for row in sheet.rows]
    for index in records:
        for column in typed:
            if len(rows[index][column].strip()) > 1:
                rows[index][column] = as_text(rows[index][column])
    return rows if lms == "csv" else [rows[index] for index in (sheet.header, *records)]


def _typed_by_students(title: str) -> bool:
    role = role_of(title)
    return role[0] in _NAME_ROLES if role else plain(title) in _ONLINE_TEXT
