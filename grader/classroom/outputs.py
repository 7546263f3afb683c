"""Bring a run's files into line with its gradebook."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from grader.classroom.atomic_files import update_file
from grader.classroom.dashboard import ClassOverview, render_overview
from grader.classroom.gradebook import Grade
from grader.classroom.grades_csv import grade_rows
from grader.classroom.reading.saving import WorkPages
from grader.classroom.reports import Reports
from grader.classroom.run import DASHBOARD, GRADES, Run
from grader.classroom.sheets import TextFormat, to_csv
from grader.errors import GraderError

# With more, it is the folder that is closed to us, and each try takes a while.
MOST_REFUSALS = 5


class OutOfDate(GraderError):
    """Every file was written but these."""

    def __init__(self, refused: list[str], overview: ClassOverview) -> None:
        super().__init__(
            f"Every grade and decision is saved, but {', '.join(refused)} could not be brought "
            "up to date. Close any program that has it open, such as Excel."
        )
        self.overview = overview


def write_files(run: Run) -> ClassOverview:
    book = run.book
    reports = Reports(run.folder, book)
    work = WorkPages(run.folder, book, reports)
    overview = ClassOverview(book, reports.link, work.link)
    refused: list[str] = []

    @contextmanager
    def noting_refusal() -> Iterator[None]:
        try:
            yield
        except PermissionError as error:
            refused.append(str(error.filename))

    def is_worth_trying() -> bool:
        return len(refused) <= MOST_REFUSALS

    def grades() -> Iterator[Grade]:
        for grade in book.grades():
            for refresh in (reports.refresh, work.refresh):
                if is_worth_trying():
                    with noting_refusal():
                        refresh(grade)
            overview.add(grade)
            yield grade

    # First, since on a laptop's disk a former S001 is the same folder as today's s001.
    with noting_refusal():
        reports.remove_former()
    # Scripts read this file, and to many of them a byte-order mark is part of the first title.
    table = to_csv(grade_rows(book.settings.outline, grades()), TextFormat(bom=False))
    if is_worth_trying():  # Otherwise a page that was passed over would count as a former one.
        with noting_refusal():
            work.remove_former()
    else:
        refused.append("other students' files")
    for name, content in ((DASHBOARD, render_overview(overview).encode()), (GRADES, table)):
        with noting_refusal():
            update_file(run.folder / name, content)
    if refused:
        raise OutOfDate(refused, overview)
    return overview
