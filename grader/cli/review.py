from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import runs
from grader.cli.wildcards import InputPath
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.run import Run


@click.command()
@runs.folder
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the answers to mark to this .xlsx or .csv file.",
)
@click.option(
    "--question",
    "questions",
    metavar="NAME",
    multiple=True,
    help="Only this question, or this exercise's. Can be repeated.",
)
@click.option("--all", "again", is_flag=True, help="Include the answers already marked.")
@click.option(
    "--marks",
    type=InputPath(exists=True, dir_okay=False, path_type=Path),
    help="Record the marks in this sheet.",
)
@click.option(
    "--replace",
    is_flag=True,
    help="With --marks: also replace the marks that were given after the sheet was made.",
)
@runs.by
def command(
    folder: Path,
    out: Path | None,
    questions: tuple[str, ...],
    again: bool,
    marks: Path | None,
    replace: bool,
    by: str,
) -> None:
    """Mark the written answers of RUN. With no option, say how many are left.

    \b
      grader review RUN --out answers.xlsx     write a sheet, and fill in its points
      grader review RUN --marks answers.xlsx   record them
    """
    from grader.classroom.atomic_files import write_output
    from grader.classroom.review import review_sheet, to_mark
    from grader.classroom.run import read_run

    if out and out.exists():
        raise GraderError(
            f"{out} exists, and may hold marks. Record them with --marks, or choose another --out."
        )
    if marks and (questions or again) and not out:
        raise GraderError("--marks records the whole sheet. --question and --all are for --out.")
    if replace and not marks:
        raise GraderError("--replace is for --marks.")
    if marks:
        with runs.finished_run(folder) as run:
            _record(run, marks, by, replace)
    with read_run(folder) as run:
        items = to_mark(run.book, questions, again)
        for question, count in Counter(item.question for item in items).items():
            click.echo(f"{question}: {count} to mark")
        if not items:
            click.echo("No written answer is left to mark.")
        elif out:
            write_output(out, review_sheet(run.book, items, xlsx=out.suffix.lower() == ".xlsx"))
            click.echo(f"Wrote {click.format_filename(out)}. Bring it back with --marks.")


def _record(run: Run, marks: Path, by: str, replace: bool) -> None:
    from grader.classroom.gradebook import decisions
    from grader.classroom.review import record_marks
    from grader.cli.listing import echo_list

    with run.gradebook.transaction():
        is_kept_out = decisions.is_written_kept_out(run.book)
        decisions.count_written(run.book, not is_kept_out, by=by)
        marks_taken = record_marks(run.book, marks, by, replace)
    runs.update_files(run)
    click.echo(f"Marks recorded: {marks_taken.recorded}.")
    if is_kept_out:
        click.echo("They have no effect while Settings leaves the written questions out.")
    echo_list("Marks replaced", marks_taken.replaced)
    echo_list("No effect: the student is excused, or the whole grade is set", marks_taken.moot)
    echo_list("Not recorded: the answer has changed since the sheet was made", marks_taken.outdated)
    echo_list("Not recorded: the sheet did not show the mark that is there", marks_taken.conflicts)
    if marks_taken.conflicts:
        click.echo("To record these rows too, add --replace.")
    click.echo()
