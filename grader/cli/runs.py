"""What the commands that work on a graded class share."""

from __future__ import annotations

import getpass
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import LATE_ERROR, service_options
from grader.cli.shell import to_paste
from grader.cli.wildcards import InputPath
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.classroom.dashboard import ClassOverview
    from grader.classroom.gradebook import ClassBook
    from grader.classroom.run import Run
    from grader.service.catalogue import ServedClass


def _login() -> str:
    # A container's user may have no name.
    with suppress(ImportError, KeyError, OSError):
        return getpass.getuser()
    return "staff"


folder = click.argument("folder", metavar="RUN", type=InputPath(file_okay=False, path_type=Path))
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


def update_files(run: Run, *, after_batch: bool = False) -> ClassOverview:
    """If one is open elsewhere, the command still says what it did, and only then fails."""
    from grader.classroom.outputs import OutOfDate, write_files

    try:
        return write_files(run)
    except OutOfDate as error:
        advice = how_to_update(error, run.folder, after_batch=after_batch)
        click.get_current_context().meta[LATE_ERROR] = advice
        return error.overview


def how_to_update(error: GraderError, folder: Path, *, after_batch: bool = False) -> str:
    """Elsewhere `batch` is bad advice: it needs the course, and regrades after an upgrade."""
    again = ("batch", "--out", folder) if after_batch else ("adjust", folder, "refresh")
    return f"{error} Then run: {to_paste(*again)}"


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
            if which is not None:
                raise GraderError(f"{path} is a run, which has one class. Leave out --class.")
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


def require_safe_to_write(out: Path, *inputs: Path | None) -> None:
    """Refuse an --out that would replace an input, or a file of any run or of the service."""
    from grader.classroom.run import DASHBOARD, GRADEBOOK, GRADES, is_service_data

    target = out.resolve()
    if out.exists() and any(each and out.samefile(each) for each in inputs):
        raise GraderError(f"--out would overwrite {out}, which is an input. Choose another name.")
    if any((each / "keys").is_dir() and is_service_data(each) for each in target.parents):
        raise GraderError(f"{out} is in the service's data folder. Choose another --out.")
    is_beside_a_gradebook = target.with_name(GRADEBOOK).exists()
    if is_beside_a_gradebook and target.name.lower() in (GRADEBOOK, GRADES, DASHBOARD):
        raise GraderError(f"{out} is one of a run's own files. Choose another --out.")
