from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from grader.cli import options

if TYPE_CHECKING:
    from grader.lms.bundles.records import Visibility
    from grader.result import StudentDisclosure

NEXT_STEPS = {
    "gradescope": "Upload it under Configure Autograder, with {points:g} autograder points.",
    "prairielearn": "Unzip it as a question's folder, and build the image from its Dockerfile.",
    "autolab": "Unzip it into the lab's folder, and add these problems: {problems}.",
    "vpl": "Unzip it, and add vpl_evaluate.sh and autograder.zip to the execution files.",
}
_LIMIT = "It shows each submission's total, so limit how many a student gets."
PERSONAL = {
    "gradescope": "Tell students to write their Gradescope student id or address as STUDENT_ID.",
    "prairielearn": f"Have server.py set params.student_id. {_LIMIT}",
    "autolab": f"Autolab names no student, so the id in each file stands. {_LIMIT}",
    "vpl": f"Tell students to write their Moodle address as STUDENT_ID. {_LIMIT}",
}
ONLY_FOR = {
    "gradescope": ("visibility", "late_penalty", "late_cap", "grace"),
    "prairielearn": ("image",),
}


@click.command()
@click.argument("platform", type=click.Choice(list(NEXT_STEPS), case_sensitive=False))
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    metavar="FILE",
    help="The zip to write. It holds the hidden checks: keep it from students.",
)
@options.assignment
@options.exercises
@options.course
@options.lang
@click.option(
    "--disclosure",
    type=click.Choice(options.DISCLOSURES),
    help="How much students are shown. Default: the assignment's.",
)
@click.option(
    "--visibility",
    type=click.Choice(["visible", "after_due_date", "after_published", "hidden"]),
    default="visible",
    show_default=True,
    help="Gradescope: when students see the hidden checks' verdicts.",
)
@click.option(
    "--late-penalty",
    type=click.FloatRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="Gradescope: the share of the score that each day late costs.",
)
@click.option(
    "--late-cap",
    type=click.FloatRange(0, 100),
    default=100,
    metavar="PERCENT",
    help="Gradescope: the most that lateness costs.",
)
@click.option(
    "--grace",
    type=click.IntRange(0, 10**6),
    default=0,
    metavar="MINUTES",
    help="Gradescope: how late is still on time.",
)
@click.option(
    "--image",
    default="search-grader",
    show_default=True,
    help="PrairieLearn: the container image to run.",
)
@options.allow_unconfined
@click.pass_context
def command(
    context: click.Context,
    platform: str,
    out: Path,
    assignment: str | None,
    exercises: tuple[str, ...],
    course_dir: Path | None,
    lang: str | None,
    disclosure: StudentDisclosure | None,
    visibility: Visibility,
    late_penalty: float,
    late_cap: float,
    grace: int,
    image: str,
    allow_unconfined: bool,
) -> None:
    """Build the autograder that a platform runs, with the grader and the assignment inside."""
    from grader.classroom.atomic_files import write_output
    from grader.course import Course
    from grader.lms.bundles.building import build
    from grader.lms.bundles.records import Settings

    for owner, names in ONLY_FOR.items():
        for name in names:
            if owner != platform and context.get_parameter_source(name) != ParameterSource.DEFAULT:
                raise click.UsageError(f"--{name.replace('_', '-')} applies to {owner} alone.")
    course = Course(course_dir)
    chosen = course.select(assignment, exercises)
    settings = Settings(
        platform=platform,
        assignment=chosen.name,
        exercises=tuple(exercise.id for exercise in chosen.exercises),
        lang=lang or course.language,
        disclosure=disclosure or chosen.disclosure,
        allow_unconfined=allow_unconfined,
        visibility=visibility,
        percent_per_day=late_penalty,
        cap_percent=late_cap,
        grace_minutes=grace,
    )
    write_output(out, build(course, chosen, settings, image), private=True)
    problems = ", ".join(f"{each.id} ({each.points:g})" for each in chosen.exercises)
    click.echo(f"Wrote {click.format_filename(out)}.")
    click.echo(NEXT_STEPS[platform].format(points=chosen.points, problems=problems))
    if written := round(chosen.maximum - chosen.points, 4):
        click.echo(f"Mark the written answers there: {written:g} of the {chosen.maximum:g} points.")
    if any(each.spec.personal for each in chosen.exercises):
        click.echo(PERSONAL[platform])
