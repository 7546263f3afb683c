"""Options that mean the same in every command."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

import click

from grader.i18n import LANGUAGES

DISCLOSURES = ("scores", "hints", "examples", "full")
course = click.option(
    "--course",
    "course_dir",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The course's folder. Default: the bundled course.",
)
assignment = click.option("--assignment", metavar="NAME", help="See `grader list`.")
exercises = click.option(
    "--exercise",
    "exercises",
    metavar="ID",
    multiple=True,
    help="An exercise, in place of an assignment. Can be repeated.",
)
student = click.option(
    "--student", metavar="ID", default="", help="The student's id, which picks their questions."
)
lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language that students read. Default: the course's.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=lambda: os.cpu_count() or 1,
    metavar="N",
    help="How many submissions to grade at once. Default: one a core.",
)
broker = partial(
    click.option,
    "--broker",
    envvar="GRADER_BROKER_URL",
    show_envvar=True,
    metavar="URL",
    help="redis://HOST: grade on the machines that run `grader worker`, not on this one.",
)
allow_unconfined = click.option(
    "--allow-unconfined",
    is_flag=True,
    help="Run other people's code with your own rights where it cannot be isolated, or needs what "
    "WebAssembly lacks. See `grader doctor`.",
)
