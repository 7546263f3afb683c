"""What `serve` and `admin` share."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

import click

from grader.errors import GraderError

data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="grader-data",
    envvar="GRADER_DATA",
    show_default=True,
    show_envvar=True,
    metavar="DIR",
    help="The folder for the service's keys and its SQLite file.",
)
database = click.option(
    "--database",
    envvar="GRADER_DATABASE_URL",
    show_envvar=True,
    metavar="URL",
    help="postgresql://USER@HOST/NAME, in place of SQLite.",
)


def require_extra() -> None:
    if not all(map(find_spec, ("jwt", "cryptography", "requests"))):
        raise GraderError('The service needs: pip install ".[service]" in the grader\'s folder.')
