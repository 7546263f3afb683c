from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.cli.wildcards import InputPath

if TYPE_CHECKING:
    from grader.result import Disclosure


@click.command()
@click.argument("file", type=InputPath(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="Where to write result.json and report.html.",
)
@options.assignment
@options.exercises
@options.course
@options.student
@options.lang
@click.option(
    "--disclosure",
    type=click.Choice([*options.DISCLOSURES, "staff"]),
    help="How much the files show; staff shows hidden inputs too. Default: the assignment's.",
)
@options.allow_unconfined
def command(
    file: Path,
    out: Path,
    assignment: str | None,
    exercises: tuple[str, ...],
    course_dir: Path | None,
    student: str,
    lang: str | None,
    disclosure: Disclosure | None,
    allow_unconfined: bool,
) -> None:
    """Grade FILE: a notebook, module, zip or folder. Exits 0 whenever it wrote a result."""
    from grader.course import Course
    from grader.grading import Grader

    course = Course(course_dir)
    chosen = course.select(assignment, exercises)
    with Grader(course, chosen, allow_unconfined) as grader:
        out.mkdir(parents=True, exist_ok=True)
        result = grader.grade(file, student, lang or course.language)

    from grader.report import disclose, summary, write
    from grader.report.grade import both_scores

    shown = disclose(result, disclosure or chosen.disclosure)
    write(shown, out)
    click.echo(summary(shown))
    click.echo(click.format_filename(out / "report.html"))
    for note in [*both_scores(result), *result.staff_notes]:
        click.echo(note, err=True)
