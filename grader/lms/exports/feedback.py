"""Moodle's zip of feedback files: Ada Quill_5512_assignsubmission_file_/report.html."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from grader.classroom.gradebook import Grade
from grader.classroom.reports import EXPLANATION_FILE, Reports
from grader.errors import GraderError
from grader.lms.exports.filling import Export
from grader.lms.exports.row_matching import RowMatches, known_to, match_rows
from grader.lms.exports.templates import read_template
from grader.report.files import REPORT_FILE
from grader.zips import write_zip


def write_feedback(
    stream: BinaryIO, grades: Sequence[Grade], reports: Reports, worksheet: Path | None
) -> Export:
    """The `worksheet` gives the participant numbers that the run lacks."""
    if worksheet:
        matched = match_rows(grades, read_template(worksheet), "moodle")
    else:
        people = {index: known_to("moodle", grade) for index, grade in enumerate(grades)}
        matched = RowMatches(dict(enumerate(grades)), people)
    export = Export()

    def files() -> Iterator[tuple[str, bytes]]:
        for index, grade in matched.grades.items():
            person = matched.people[index]
            if "participant" not in person.ids:
                matched.unmatched.append(grade)
                continue
            reports.refresh(grade)
            folder = f"{_name(person.name)}_{person.ids['participant']}_assignsubmission_file_"
            own = reports.folder(grade.student.key)
            names = [name for name in (REPORT_FILE, EXPLANATION_FILE) if (own / name).exists()]
            yield from ((f"{folder}/{name}", (own / name).read_bytes()) for name in names)
            export.written += bool(names)

    write_zip(stream, files())
    if not export.written:
        raise GraderError(
            "No report belongs to a known participant number. "
            "Give Moodle's grading worksheet with --template."
        )
    export.account_for(matched)
    return export


def _name(name: str) -> str:
    """Moodle splits at underscores, and skips what begins with a dot or a tilde."""
    return " ".join(re.sub(r"[^\w'-]|_", " ", name).split())[:80] or "Participant"
