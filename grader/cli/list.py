from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options

if TYPE_CHECKING:
    from grader.course import Exercise


@click.command()
@options.course
@options.assignment
@options.lang
def command(course_dir: Path | None, assignment: str | None, lang: str | None) -> None:
    """Show the course's assignments, with each exercise's points and title."""
    from grader.course import Course
    from grader.i18n import language

    course = Course(course_dir)
    width = max(map(len, course.exercise_ids), default=0)
    unassigned = set() if assignment else set(course.exercise_ids)
    listed = course.own_assignment_names or course.assignment_names
    with language(lang or course.language):
        for name in [assignment] if assignment else listed:
            chosen = course.assignment(name)
            click.echo(
                f"{click.style(name, bold=True)}: {chosen.title} ({chosen.maximum:g} points)"
            )
            for exercise in chosen.exercises:
                click.echo(_line(exercise, width))
                unassigned.discard(exercise.id)
            click.echo()
        if unassigned:
            click.secho("In no assignment", bold=True)
            for exercise_id in sorted(unassigned):
                click.echo(_line(course.exercise(exercise_id), width))
    if not assignment and (others := [n for n in course.assignment_names if n not in listed]):
        click.echo(f"\n--assignment also takes the bundled ones: {', '.join(others)}.")


def _line(exercise: Exercise, width: int) -> str:
    written = exercise.written_points
    extra = f" (+{written:g} written)" if written else ""
    return f"  {exercise.id:{width}} {exercise.points:>4g}  {exercise.title}{extra}"
