"""What the commands that work on a graded class share."""

from __future__ import annotations

import getpass
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from grader.classroom.run import Run


def _login() -> str:
    # A container's user may have no name.
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "staff"


folder = click.argument("folder", metavar="RUN", type=click.Path(file_okay=False, path_type=Path))
by = click.option(
    "--by", metavar="NAME", default=_login, help="Who, for the audit trail. Default: your login."
)


@contextmanager
def finished_run(path: Path) -> Iterator[Run]:
    from grader.classroom.run import open_run

    with open_run(path) as run:
        run.require_finished()
        yield run
