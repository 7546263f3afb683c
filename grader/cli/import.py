from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.shell import to_paste
from grader.cli.wildcards import InputPath
from grader.i18n import LANGUAGES

if TYPE_CHECKING:
    from grader.importing.importer import Imported


@click.command()
@click.argument("notebook", type=InputPath(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--course",
    "course_dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    required=True,
    help="The course's folder. If it holds no course, one is started there.",
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language that the notebook is in. Default: the course's.",
)
def command(notebook: Path, course_dir: Path, lang: str | None) -> None:
    """Make or update an assignment from a notebook: nbgrader's, otter's or a plain one.

    The assignment is named after the file. The notebook's code is run, to try its tests on its
    solutions. A file that was edited by hand is never overwritten.
    """
    from grader.importing.importer import import_notebook

    imported = import_notebook(notebook, course_dir, lang)
    _print_exercises(imported)
    _print_files(imported)
    if remarks := sorted(imported.notebook.remarks, key=lambda each: each.cell):
        click.echo("\nTo look at:")
    for cell, text in remarks:
        line = f"cell {cell}: {text}" if cell else text
        click.echo(f"  {line}")
    where = ["--course", click.format_filename(course_dir), "--assignment", notebook.stem]
    where += ["--lang", lang] if lang else []
    click.echo(f"\nNext: {to_paste('release', *where, '--out', 'handout')}")


def _print_exercises(imported: Imported) -> None:
    questions = imported.notebook.questions
    width = max(len(question.id) for question in questions)
    click.echo(f"{'Exercise':{width}}  By checks  By hand")
    unapplied = []
    for question in questions:
        tested = sum(test.points for test in question.tests)
        marked = sum(points for each in question.written for _text, points in each.rubric)
        stated = round(tested, 4), round(marked, 4)
        points = imported.update.points_in_force(question.id) or stated
        click.echo(f"{question.id:{width}}  {points[0]:9g}  {points[1]:7g}")
        if points != stated:
            unapplied.append(
                f"Not applied: the notebook gives {question.id} {stated[0]:g} by checks and "
                f"{stated[1]:g} by hand. Change its edited files too, or delete them."
            )
    if unapplied:
        click.echo("\n".join(["", *unapplied]))
    if any(question.tests for question in questions):
        limits = imported.limits
        click.echo(
            f"\nYour solution passes these checks. A call may take {limits.seconds:g} s "
            f"and {limits.memory_mb} MB."
        )


def _print_files(imported: Imported) -> None:
    update = imported.update
    click.echo(f"Files: {len(update.written)} written, {len(update.removed)} removed.")
    if imported.packages:
        click.echo(f"Added to the course's packages: {', '.join(imported.packages)}")
    for path in update.removed:
        click.echo(f"Removed {path}")
    for path, why in sorted(update.kept.items()):
        click.echo(f"Kept {path}: {why}.")
