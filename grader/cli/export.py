from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import runs
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.gradebook import Grade
    from grader.lms.exports import Export

FEEDBACK = "moodle-feedback"
TARGETS = ("canvas", "moodle", FEEDBACK, "blackboard", "brightspace", "csv")


@click.command()
@runs.folder
@click.option(
    "--to",
    "lms",
    type=click.Choice(TARGETS, case_sensitive=False),
    required=True,
    help=f"The form to write. {FEEDBACK} is a zip of the students' reports.",
)
@click.option(
    "--template",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's own gradebook export, or Moodle's grading worksheet, to fill in.",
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
@runs.by
def command(
    folder: Path,
    lms: str,
    template: Path | None,
    column: str,
    points: float | None,
    out: Path,
    points_so_far: bool,
    without_written: bool,
    by: str,
) -> None:
    """Write the grades of RUN in an LMS's import form.

    A student whose grade is held, or who has none, is left blank and listed, and never gets a zero.
    """
    from grader.classroom.atomic_files import replace_file, replacing
    from grader.classroom.gradebook import decisions
    from grader.classroom.hand_in_times import take_times
    from grader.classroom.outputs import write_files
    from grader.classroom.reports import Reports
    from grader.lms.exports import fill_template, from_scratch, write_feedback
    from grader.lms.time_sheets import times_in_worksheet

    _check(lms, template, points, out)
    if points_so_far and without_written:
        raise GraderError("Give --points-so-far or --without-written, not both.")
    times = times_in_worksheet(template) if template else []
    with runs.finished_run(folder) as run:
        run.require_not_its_own(out)
        book = run.book
        # The reports must give the grade that the LMS gets, so what changes it here is recorded.
        with run.gradebook.transaction():
            take_times(book, times, by=by, mode="new")
            if lms != FEEDBACK or without_written:
                decisions.count_written(book, not without_written, by=by)
            grades = list(book.grades())
            if lms == FEEDBACK:
                with replacing(out) as stream:
                    export = write_feedback(stream, grades, Reports(folder, book), template)
            else:
                content, export = (
                    fill_template(grades, lms, template, column, points)
                    if template
                    else from_scratch(grades, lms, book.settings.outline, column, points)
                )
                if not points_so_far:
                    _require_marked(grades, folder)
                replace_file(out, content)
        write_files(run)
    _summarise(export, out)
    if not template and lms not in ("csv", FEEDBACK):
        click.echo("\nWith no --template, check the column's name and maximum as you import.")


def _check(lms: str, template: Path | None, points: float | None, out: Path) -> None:
    if points is not None and not (math.isfinite(points) and points > 0):
        raise GraderError(f"--points must be a number above 0, not {points:g}.")
    if template and out.exists() and out.samefile(template):
        raise GraderError("--out would overwrite the template. Choose another name.")
    if lms != FEEDBACK and out.suffix.lower() in (".xlsx", ".zip"):
        advice = f" For the reports, use --to {FEEDBACK}." * (lms == "moodle")
        raise GraderError(f"Grades are written as text: end --out in .csv.{advice}")


def _require_marked(grades: Sequence[Grade], folder: Path) -> None:
    if count := sum(len(grade.unreviewed) for grade in grades if not grade.held):
        raise GraderError(
            f"Nothing was written, because written answers are not marked yet ({count}). Either:\n"
            f"  mark them: grader review {click.format_filename(folder)} --out answers.xlsx\n"
            "  add --points-so-far, and the unmarked answers earn nothing for now\n"
            "  add --without-written, and the written questions are left out for everyone"
        )


def _summarise(export: Export, out: Path) -> None:
    from grader.cli.listing import echo_list
    from grader.report.text import one_line

    name = click.format_filename(out)
    if export.column:
        where = f"“{one_line(export.column)}”, out of {export.maximum:g}"
        click.echo(f"Wrote {name}. Grades in {where}: {export.written}.")
    else:
        click.echo(f"Wrote {name}. Students with feedback: {export.written}.")
    for title, lines in export.remarks.items():
        echo_list(title, lines)
