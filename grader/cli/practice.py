from __future__ import annotations

import sys
from itertools import islice
from pathlib import Path
from random import Random

import click

from grader.cli import options

_MOST_QUESTIONS = 1000


@click.command()
@click.option("--topic", "wanted", metavar="ID", multiple=True, help="See --list. Can be repeated.")
@click.option(
    "--count",
    type=click.IntRange(1, _MOST_QUESTIONS),
    default=5,
    show_default=True,
    help="How many questions.",
)
@click.option("--seed", metavar="TEXT", help="The same seed gives the same questions again.")
@click.option(
    "--ask/--no-ask",
    default=None,
    help="Wait for each answer, or print the questions and then their solutions. "
    "Default: ask in a terminal.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write an HTML page with drawings instead, to hand out.",
)
@click.option("--list", "listing", is_flag=True, help="Show the topics.")
@options.assignment
@options.exercises
@options.course
@options.lang
def command(
    wanted: tuple[str, ...],
    count: int,
    seed: str | None,
    ask: bool | None,
    out: Path | None,
    listing: bool,
    assignment: str | None,
    exercises: tuple[str, ...],
    course_dir: Path | None,
    lang: str | None,
) -> None:
    """Get fresh questions with worked solutions. None is a graded one."""
    from grader.course import Course
    from grader.course.file_errors import naming_the_file
    from grader.i18n import language
    from grader.practice import session, terminal, topics_of

    if out and ask:
        raise click.UsageError("Give --ask or --out, not both.")
    course = Course(course_dir)
    everything = () if assignment or exercises else course.exercise_ids
    chosen = course.select(assignment, exercises or everything)
    folders = [folder for each in chosen.exercises for folder in each.folders]
    with language(lang or course.language), naming_the_file():
        topics = topics_of(folders, wanted)
        drills = islice(session(topics, Random(seed)), count)
        if listing:
            click.echo(terminal.list_topics(topics))
        elif out:
            from grader.practice.sheet import render_sheet

            out.parent.mkdir(parents=True, exist_ok=True)
            out.write_text(render_sheet(list(drills)), "utf-8")
            click.echo(click.format_filename(out))
        elif ask or (ask is None and sys.stdin.isatty() and sys.stdout.isatty()):
            terminal.ask(drills)
        else:
            terminal.show(list(drills))
