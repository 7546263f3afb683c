from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options
from grader.cli.shell import to_paste
from grader.errors import GraderError


@click.command()
@click.argument("exercise_id", metavar="ID")
@options.course
@click.option("--assignment", metavar="NAME", help="Add it to this assignment, new or not.")
@options.lang
def command(
    exercise_id: str, course_dir: Path | None, assignment: str | None, lang: str | None
) -> None:
    """Scaffold a working exercise. If the --course folder holds no course, start one there."""
    from grader.authoring.scaffolding import scaffold
    from grader.course import Course

    if course_dir is None and Course().is_installed:
        raise GraderError(
            "The bundled course is part of the installed package, so an upgrade would erase "
            "your work. Name a folder of your own: "
            f"{to_paste('new', exercise_id, '--course', 'DIR')}"
        )
    for path in scaffold(course_dir or Course().root, exercise_id, assignment, lang):
        click.echo(f"Wrote {click.format_filename(path)}")
    where = ["--course", click.format_filename(course_dir)] if course_dir else []
    click.echo(f"Next: {to_paste('verify', *where, '--exercise', exercise_id)}")
