"""Keep student_template/starters/ in step with the specs: `python -m grader.handout.template`."""

from __future__ import annotations

from pathlib import Path

import click

from grader.course import Course
from grader.course.starters import starter
from grader.errors import GraderError

FOLDER = "starters"
_HEADER = "# Generated from exercises/{id}/spec.json by `make starters`. Edit that file.\n\n"


def expected_starters(course: Course) -> dict[str, str]:
    return {
        f"{each}.py": _HEADER.format(id=each) + starter(course.exercise(each).spec)
        for each in course.exercise_ids
    }


def write_starters(course: Course) -> None:
    folder, starters = course.template_dir / FOLDER, expected_starters(course)
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.glob("*.py"):
        if path.read_text("utf-8").startswith(_HEADER.format(id=path.stem)):
            path.unlink()
    for name, source in starters.items():
        (folder / name).write_text(source, "utf-8", newline="\n")


@click.command()
@click.option(
    "--course",
    "course_dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The course's folder. Default: the bundled course.",
)
def command(course_dir: Path | None) -> None:
    """Write each exercise's starter to student_template/starters/."""
    try:
        write_starters(Course(course_dir))
    except GraderError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    command()
