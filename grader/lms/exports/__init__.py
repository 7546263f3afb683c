"""Grades in the form that an LMS imports, at best inside the instructor's own export."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from grader.classroom.gradebook import Grade, Outline
from grader.classroom.sheets import to_csv
from grader.lms.exports import blank_sheets
from grader.lms.exports.columns import choose_column, decimal_mark, maximum_of
from grader.lms.exports.feedback import write_feedback
from grader.lms.exports.filling import Export, fill
from grader.lms.exports.row_matching import match_rows
from grader.lms.exports.templates import importable_rows, read_template

__all__ = ["Export", "fill_template", "from_scratch", "write_feedback"]


def fill_template(
    grades: Sequence[Grade], lms: str, path: Path, name: str = "", points: float | None = None
) -> tuple[bytes, Export]:
    """`name` picks the column, and `points` replaces the maximum that the file states."""
    sheet = read_template(path)
    column = choose_column(sheet, lms, name)
    maximum = points or maximum_of(sheet, column, lms) or blank_sheets.own_maximum(grades)
    matched = match_rows(grades, sheet, lms)
    export = fill(sheet, column.index, matched, lms, maximum, decimal_mark(sheet, lms))
    return to_csv(importable_rows(sheet, lms), sheet.form), export


def from_scratch(
    grades: Sequence[Grade], lms: str, outline: Outline, name: str = "", points: float | None = None
) -> tuple[bytes, Export]:
    """`name` titles the column, and `points` is the maximum to scale to."""
    maximum = points or blank_sheets.own_maximum(grades)
    sheet, index, matched = blank_sheets.blank_sheet(grades, lms, outline, name, maximum)
    export = fill(sheet, index, matched, lms, maximum, ".")
    return to_csv(sheet.rows, sheet.form), export
