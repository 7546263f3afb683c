"""Bring a run's files into line with its gradebook."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.atomic_files import replace_file
from grader.classroom.dashboard import ClassOverview, render_overview
from grader.classroom.gradebook import Grade
from grader.classroom.grades_csv import grade_rows
from grader.classroom.reading.saving import WorkPages
from grader.classroom.reports import Reports
from grader.classroom.run import DASHBOARD, GRADES, Run
from grader.classroom.sheets import TextFormat, to_csv


def write_files(run: Run) -> ClassOverview:
    book = run.book
    reports = Reports(run.folder, book)
    work = WorkPages(run.folder, book, reports)
    overview = ClassOverview(book, reports.link, work.link)

    def grades() -> Iterator[Grade]:
        for grade in book.grades():
            reports.refresh(grade)
            work.refresh(grade)
            overview.add(grade)
            yield grade

    # Scripts read this file, and to many of them a byte-order mark is part of the first title.
    table = to_csv(grade_rows(book.settings.outline, grades()), TextFormat(bom=False))
    reports.remove_former()
    work.remove_former()
    replace_file(run.folder / DASHBOARD, render_overview(overview).encode())
    replace_file(run.folder / GRADES, table)
    return overview
