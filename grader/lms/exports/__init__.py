"""Grades in the form that an LMS imports, at best inside the instructor's own export."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from grader.classroom.gradebook import ClassBook, Grade
from grader.classroom.sheets import to_csv
from grader.lms.exports import blank_sheets
from grader.lms.exports.archives import Archive
from grader.lms.exports.canvas_feedback import canvas_zip
from grader.lms.exports.columns import choose_column, decimal_mark, maximum_of
from grader.lms.exports.feedback import moodle_zip, reports_zip
from grader.lms.exports.filling import Export, fill
from grader.lms.exports.row_matching import as_launched, match_rows
from grader.lms.exports.submissions import submissions_zip
from grader.lms.exports.templates import importable_rows, read_template

__all__ = [
    "Archive",
    "Export",
    "canvas_zip",
    "grade_sheet",
    "grades_to_export",
    "moodle_zip",
    "reports_zip",
    "submissions_zip",
    "unmarked_answers",
]


def grades_to_export(book: ClassBook) -> list[Grade]:
    grades = book.grades()
    return list(map(as_launched, grades) if book.key.startswith("lti/") else grades)


def unmarked_answers(grades: Sequence[Grade]) -> int:
    """How many would make an exported grade too low."""
    return sum(len(grade.unreviewed) for grade in grades if not grade.held)


def grade_sheet(
    book: ClassBook,
    grades: Sequence[Grade],
    lms: str,
    template: Path | None = None,
    name: str = "",
    points: float | None = None,
) -> tuple[bytes, Export]:
    """`name` picks the template's column or titles a new one. `points` is the maximum to use."""
    if template is None:
        maximum = points or blank_sheets.own_maximum(grades)
        outline = book.settings.outline
        sheet, index, matched = blank_sheets.blank_sheet(grades, lms, outline, name, maximum)
        export = fill(sheet, index, matched, lms, maximum, ".")
        return to_csv(sheet.rows, sheet.form), export
    sheet = read_template(template)
    column = choose_column(sheet, lms, name)
    maximum = points or maximum_of(sheet, column, lms) or blank_sheets.own_maximum(grades)
    matched = match_rows(grades, sheet, lms)
    export = fill(sheet, column.index, matched, lms, maximum, decimal_mark(sheet, lms))
    return to_csv(importable_rows(sheet, lms), sheet.form), export
