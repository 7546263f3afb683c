from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options

if TYPE_CHECKING:
    from grader.course import Assignment, Course


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="demo",
    show_default=True,
    metavar="DIR",
    help="Where to write the samples and their reports.",
)
@options.lang
@click.option(
    "--class-size",
    type=click.IntRange(0, 999),
    default=24,
    show_default=True,
    metavar="N",
    help="How many samples make up the class; 0 leaves it out.",
)
@click.pass_context
def command(context: click.Context, out: Path, lang: str | None, class_size: int) -> None:
    """Grade a right, a partly wrong, a broken and a truncated sample, then a sample class."""
    from grader.authoring.samples import plan_of, sample_notebooks
    from grader.course import Course

    course = Course()
    lang = lang or course.language
    plan = plan_of(course)
    assignment = course.assignment(plan.assignment)
    notebooks = sample_notebooks(course, assignment, plan.mistakes)
    _grade_notebooks(course, assignment, notebooks, out, lang)
    if class_size:
        from grader.authoring.sample_class import build_sample_class
        from grader.cli.batch import command as batch

        click.secho("A sample class, as Canvas hands it over", bold=True)
        sample = build_sample_class(course, assignment, out / "samples", class_size)
        context.invoke(
            batch,
            download=sample.download,
            roster=sample.roster,
            assignment=assignment.name,
            out=out / "class",
            lang=lang,
            allow_unconfined=True,  # The samples are our own code.
        )


def _grade_notebooks(
    course: Course, assignment: Assignment, notebooks: dict[str, bytes], out: Path, lang: str
) -> None:
    from grader.authoring.samples import STUDENT_ID
    from grader.grading import Grader
    from grader.report import disclose, summary, write

    (out / "samples").mkdir(parents=True, exist_ok=True)
    with Grader(course, assignment, allow_unconfined=True) as grader:
        for name, content in notebooks.items():
            file = out / "samples" / f"{name}.ipynb"
            file.write_bytes(content)
            click.secho(click.format_filename(file), bold=True)
            result = disclose(grader.grade(file, STUDENT_ID, lang), assignment.disclosure)
            (out / name).mkdir(exist_ok=True)
            write(result, out / name)
            click.echo(summary(result))
            click.echo(f"\n{click.format_filename(out / name / 'report.html')}\n")
