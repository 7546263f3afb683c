"""Bring a run's files into line with its gradebook."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.dashboard import Survey, render_survey
from grader.classroom.files import replace_file
from grader.classroom.gradebook import Grade
from grader.classroom.reports import Reports
from grader.classroom.run import DASHBOARD, GRADES, Run
from grader.classroom.sheets import Form, to_csv
from grader.classroom.table import grade_rows


def write_files(run: Run) -> Survey:
    book = run.book
    reports = Reports(run.folder, book)
    survey = Survey(book, reports.link)

    def grades() -> Iterator[Grade]:
        for grade in book.grades():
            reports.refresh(grade)
            survey.add(grade)
            yield grade

    # Scripts read this file, and to many of them a byte-order mark is part of the first title.
    table = to_csv(grade_rows(book.settings.outline, grades()), Form(bom=False))
    reports.remove_former()
    replace_file(run.folder / DASHBOARD, render_survey(survey).encode())
    replace_file(run.folder / GRADES, table)
    return survey
