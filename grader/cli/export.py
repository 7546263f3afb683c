from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import runs
from grader.cli.shell import to_paste
from grader.cli.wildcards import InputPath
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.gradebook import ClassBook
    from grader.lms.exports import Export

SHEETS = ("canvas", "moodle", "blackboard", "brightspace", "csv")
FOR_AN_LMS = ("canvas-feedback", "moodle-feedback")
ZIPS = ("reports", *FOR_AN_LMS, "submissions")


@dataclass(frozen=True)
class _Request:
    folder: Path
    form: str
    template: Path | None
    column: str
    points: float | None
    out: Path
    points_so_far: bool
    without_written: bool
    all_attempts: bool
    which: str | None
    database: str | None
    by: str


@click.command()
@runs.folder
@click.option(
    "--to",
    "form",
    type=click.Choice(SHEETS + ZIPS, case_sensitive=False),
    metavar="FORM",
    required=True,
    help=f"A sheet of grades: {', '.join(SHEETS)}. A zip: {', '.join(ZIPS)}.",
)
@click.option(
    "--template",
    type=InputPath(exists=True, path_type=Path),
    help="The LMS's own gradebook export, or Moodle's grading worksheet, to fill in. "
    "For canvas-feedback, Canvas's download of the submissions.",
)
@click.option(
    "--column", metavar="NAME", default="", help="The column to fill, where there are several."
)
@click.option(
    "--points", type=float, metavar="N", help="The maximum to scale to. Default: the template's."
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)
@click.option(
    "--points-so-far", is_flag=True, help="Write the grades though some answers are not marked yet."
)
@click.option(
    "--without-written", is_flag=True, help="Leave the written questions out, for everyone."
)
@click.option(
    "--all-attempts", is_flag=True, help="For submissions: every attempt, not only what counts."
)
@runs.which_class
@runs.database
@runs.by
def command(**given: object) -> None:
    """Write the grades of RUN in an LMS's import form, or a zip of its reports or submissions.

    RUN may also be the data folder of `grader serve`, which is only read, and may be running.
    A student whose grade is held, or who has none, is left blank and listed, and never gets a zero.
    """
    request = _Request(**given)  # type: ignore[arg-type]
    _check(request)
    with _class_to_export(request) as book:
        export = _write_zip(book, request) if request.form in ZIPS else _write_sheet(book, request)
    _summarise(export, request)


def _check(request: _Request) -> None:
    form, template, out, points = request.form, request.template, request.out, request.points
    if points is not None and not (math.isfinite(points) and points > 0):
        raise GraderError(f"--points must be a number above 0, not {points:g}.")
    if request.points_so_far and request.without_written:
        raise GraderError("Give --points-so-far or --without-written, not both.")
    needless = {
        "--template": template and form in ZIPS and form not in FOR_AN_LMS,
        "--all-attempts": request.all_attempts and form != "submissions",
        "--without-written": request.without_written and form == "submissions",
    }
    if option := next(filter(needless.get, needless), None):
        raise GraderError(f"{option} has no use with --to {form}. Leave it out.")
    if template and template.is_dir() and form != "canvas-feedback":
        raise GraderError(f"{template} is a folder. Give the LMS's export as --template.")
    runs.require_safe_to_write(out, template)
    if form in ZIPS and out.suffix.lower() in (".csv", ".xlsx"):
        raise GraderError(f"--to {form} writes a zip: end --out in .zip.")
    if form in SHEETS and out.suffix.lower() in (".xlsx", ".zip"):
        reports = f"{form}-feedback" if f"{form}-feedback" in ZIPS else "reports"
        raise GraderError(
            f"Grades are written as text: end --out in .csv. For the reports, use --to {reports}."
        )


@contextmanager
def _class_to_export(request: _Request) -> Iterator[ClassBook]:
    """A run must be writable only if the export changes a grade. The service is only read."""
    from grader.classroom.gradebook import decisions
    from grader.classroom.hand_in_times import take_times
    from grader.classroom.run import CLASS, NotWritable
    from grader.lms.time_sheets import times_in_worksheet

    with runs.reading_class(request.folder, request.database, request.which) as book:
        if book.key != CLASS:
            _check_for_the_service(book, request)
            yield book
            return
        worksheet = request.template if request.form != "canvas-feedback" else None
        times = times_in_worksheet(worksheet) if worksheet else []
        decides_written = request.form in SHEETS or request.without_written
        counts_written = not (request.without_written or decisions.is_written_kept_out(book))
        changes_written = decides_written and counts_written != book.settings.policy.counts_written
        if is_only_read := not (times or changes_written):
            yield book
    if is_only_read:
        # The run's own reports must give these grades too, and an upgrade may have changed them.
        with suppress(NotWritable), runs.finished_run(request.folder) as run:
            runs.update_files(run)
        return
    with runs.finished_run(request.folder) as run:
        book = run.book
        # The reports must give the grade that the LMS gets, so what changes it here is recorded.
        with run.gradebook.transaction():
            take_times(book, times, by=request.by, mode="new")
            if changes_written:
                decisions.count_written(book, counts_written, by=request.by)
            yield book
        runs.update_files(run)


def _check_for_the_service(book: ClassBook, request: _Request) -> None:
    if request.form == "canvas-feedback":
        raise GraderError(
            "Canvas takes reports back only for files that were handed in to Canvas. The service's "
            "students read theirs in the service. To keep copies, use --to reports."
        )
    if request.without_written and book.settings.policy.counts_written:
        raise GraderError(
            "Leaving the written questions out changes the grades in the LMS, so export does "
            "not do it. Choose it on the class's Settings page, then export again."
        )


def _write_sheet(book: ClassBook, request: _Request) -> Export:
    from grader.classroom.atomic_files import write_output
    from grader.classroom.run import CLASS
    from grader.lms.exports import grade_sheet, grades_to_export, unmarked_answers

    grades = grades_to_export(book)
    content, export = grade_sheet(
        book, grades, request.form, request.template, request.column, request.points
    )
    if (count := unmarked_answers(grades)) and not request.points_so_far:
        mark, leave_out = "mark them on the class's Marking page", "choose so in its Settings"
        if book.key == CLASS:
            in_a_sheet = to_paste("review", request.folder, "--out", "answers.xlsx")
            mark = f"mark them: {to_paste('mark', request.folder)}, or {in_a_sheet}"
            leave_out = "add --without-written"
        raise GraderError(
            f"Nothing was written, because written answers are not marked yet ({count}). Either:\n"
            f"  {mark}\n"
            "  add --points-so-far, and the unmarked answers earn nothing for now\n"
            f"  leave the written questions out for everyone: {leave_out}"
        )
    write_output(request.out, content)
    return export


def _write_zip(book: ClassBook, request: _Request) -> Export:
    from grader.classroom.atomic_files import replacing
    from grader.lms import exports

    grades = exports.grades_to_export(book)
    match request.form:
        case "submissions":
            archive = exports.submissions_zip(book, grades, request.all_attempts)
        case "canvas-feedback":
            archive = exports.canvas_zip(book, grades, request.template)
        case "moodle-feedback":
            archive = exports.moodle_zip(book, grades, request.template)
        case _:
            archive = exports.reports_zip(book, grades)
    with replacing(request.out) as stream:
        archive.write(stream)
    return archive.export


def _summarise(export: Export, request: _Request) -> None:
    from grader.cli.listing import echo_list
    from grader.report.text import one_line

    counted = "Students with work" if request.form == "submissions" else "Students with feedback"
    if export.column:
        counted = f"Grades in “{one_line(export.column)}”, out of {export.maximum:g}"
    click.echo(f"Wrote {click.format_filename(request.out)}. {counted}: {export.written}.")
    for title, lines in export.lists():
        echo_list(title, lines)
    if request.form == "canvas-feedback":
        click.echo("\nOn the assignment's page in Canvas, choose “Re-Upload Submissions”, once.")
    elif request.form in SHEETS and request.form != "csv" and not request.template:
        click.echo("\nWith no --template, check the column's name and maximum as you import.")
