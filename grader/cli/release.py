from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="Where to write the handout, and its zip.",
)
@options.assignment
@options.exercises
@options.course
@options.student
@options.lang
def command(
    out: Path,
    assignment: str | None,
    exercises: tuple[str, ...],
    course_dir: Path | None,
    student: str,
    lang: str | None,
) -> None:
    """Build what students get: a notebook, a module, the statements and the public checks."""
    from grader.checking.images import missing_images
    from grader.checking.suite import require_gradable
    from grader.course import Course
    from grader.handout.building import archive_name, handout_files
    from grader.handout.folder import write_handout
    from grader.i18n import language
    from grader.zips import zipped

    course = Course(course_dir)
    chosen = course.select(assignment, exercises)
    lang = lang or course.language
    files, archive = handout_files(course, chosen, lang, student), archive_name(chosen)
    require_gradable(course, chosen)
    write_handout(files | {archive: zipped(files)}, out)
    with language(lang):
        for missing in (each for exercise in chosen.exercises for each in missing_images(exercise)):
            click.echo(f"Warning: {missing}", err=True)
    click.echo(f"{chosen.title}: {', '.join(each.id for each in chosen.exercises)}")
    click.echo(f"Give students {click.format_filename(out / archive)}, under that name.")
    click.echo("The files beside it are the same, unpacked.")
