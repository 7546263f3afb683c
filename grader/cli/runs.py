"""What the commands that work on a graded class share."""

from __future__ import annotations

import getpass
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import service_options
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.gradebook import ClassBook
    from grader.classroom.run import Run
    from grader.service.catalogue import ServedClass


def _login() -> str:
    # A container's user may have no name.
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "staff"


folder = click.argument("folder", metavar="RUN", type=click.Path(file_okay=False, path_type=Path))
by = click.option(
    "--by", metavar="NAME", default=_login, help="Who, for the audit trail. Default: your login."
)
database = service_options.database
which_class = click.option(
    "--class",
    "which",
    metavar="N",
    help="Which class, where RUN is the service's data folder and has several.",
)


@contextmanager
def finished_run(path: Path) -> Iterator[Run]:
    from grader.classroom.run import open_run

    with open_run(path) as run:
        run.require_finished()
        yield run


@contextmanager
def reading_class(
    path: Path, database: str | None = None, which: str | None = None
) -> Iterator[ClassBook]:
    """The class of a run, or one of the service's, to read while anything else works on it."""
    from grader.classroom.run import is_service_data, read_run
    from grader.service.catalogue import choose_class

    if is_service_data(path):
        with reading_service(path, database) as classes:
            yield choose_class(classes, which).book
    else:
        with read_run(path) as run:
            require_no_choice(path, which)
            yield run.book


@contextmanager
def reading_service(path: Path, database: str | None) -> Iterator[list[ServedClass]]:
    """The service's classes as they are at this moment. Writes are refused."""
    from grader.classroom.gradebook import Gradebook
    from grader.classroom.run import GRADEBOOK
    from grader.service.catalogue import served_classes

    if not database and not (path / GRADEBOOK).is_file():
        raise GraderError(f"The service in {path} has no SQLite file. Give its --database.")
    gradebook = Gradebook(database or path / GRADEBOOK, read_only=True)
    with closing(gradebook), gradebook.reading():
        yield served_classes(gradebook)


def require_no_choice(path: Path, which: str | None) -> None:
    if which is not None:
        raise GraderError(f"{path} is a run, which has one class. Leave out --class.")
