"""Zips of the students' reports: a folder a student, under our names for them or Moodle's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.gradebook import ClassBook, Grade, Rules
from grader.classroom.handing_back import explanation_of, own_report, reported_attempt
from grader.classroom.reports import EXPLANATION_FILE, folder_names
from grader.errors import GraderError
from grader.lms.exports.archives import Archive
from grader.lms.exports.row_matching import RowMatches, known_to, match_rows
from grader.lms.exports.templates import read_template
from grader.report import render
from grader.report.files import REPORT_FILE


def reports_zip(book: ClassBook, grades: Sequence[Grade]) -> Archive:
    archive, rules = Archive(), book.settings.rules
    names = folder_names([grade.student for grade in grades])
    for grade in grades:
        _add(archive, names[grade.student.key], book, grade, rules)
    if not archive.files:
        raise GraderError("No student has a report yet.")
    return archive


def moodle_zip(book: ClassBook, grades: Sequence[Grade], worksheet: Path | None = None) -> Archive:
    """Ada Quill_5512_assignsubmission_file_/report.html. The `worksheet` gives unknown numbers."""
    if worksheet:
        matched = match_rows(grades, read_template(worksheet), "moodle")
    else:
        people = {index: known_to("moodle", grade) for index, grade in enumerate(grades)}
        matched = RowMatches(dict(enumerate(grades)), people)
    archive, rules = Archive(), book.settings.rules
    for index, grade in matched.grades.items():
        person = matched.people[index]
        if "participant" in person.ids:
            folder = f"{_name(person.name)}_{person.ids['participant']}_assignsubmission_file_"
            _add(archive, folder, book, grade, rules)
        else:
            matched.unmatched.append(grade)
    if not archive.files:
        raise GraderError(
            "No report belongs to a known participant number. "
            "Give Moodle's grading worksheet with --template."
        )
    archive.export.account_for(matched)
    return archive


def _add(archive: Archive, folder: str, book: ClassBook, grade: Grade, rules: Rules) -> None:
    files = {}
    if reported_attempt(grade):
        files[REPORT_FILE] = lambda: render(own_report(book, grade, rules)).encode()
    if text := explanation_of(grade, rules):
        files[EXPLANATION_FILE] = text.encode
    archive.files |= {f"{folder}/{name}": make for name, make in files.items()}
    archive.export.written += bool(files)
    archive.export.note_report(grade)


def _name(name: str) -> str:
    """Moodle splits at underscores, and skips what begins with a dot or a tilde."""
    return " ".join(re.sub(r"[^\w'-]|_", " ", name).split())[:80] or "Participant"
