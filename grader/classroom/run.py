"""A run: the folder that holds one class's gradebook, and the files made from it."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader.classroom.gradebook import ClassBook, Gradebook, Outline
from grader.classroom.gradebook.database import is_sealed, is_writable
from grader.errors import GraderError
from grader.result import Disclosure

GRADEBOOK = "gradebook.sqlite"
GRADES = "grades.csv"
DASHBOARD = "index.html"
CLASS = "class"


class NotWritable(GraderError):
    """The run is read-only, or another command holds it."""


class Settings(msgspec.Struct):
    """What a later `grader batch` need not be told again. An empty `course` is the bundled one."""

    course: str = ""
    disclosure: Disclosure | None = None
    finished: bool = False


@dataclass(frozen=True)
class Run:
    folder: Path
    gradebook: Gradebook

    @property
    def book(self) -> ClassBook:
        book = self.gradebook.find_class(CLASS)
        if book is None:
            raise _unfinished(self.folder)
        return book

    @property
    def outline(self) -> Outline | None:
        book = self.gradebook.find_class(CLASS)
        return book.settings.outline if book else None

    @property
    def settings(self) -> Settings:
        book = self.gradebook.find_class(CLASS)
        return (book.settings.recall("run", Settings) if book else None) or Settings()

    def require_finished(self) -> None:
        if not self.settings.finished:
            raise _unfinished(self.folder)


@contextmanager
def open_run(folder: Path, *, create: bool = False) -> Iterator[Run]:
    """Hold the run against every other command. The lock ends with the process, however it ends."""
    _require_run(folder, may_be_new=create)
    _require_writable(folder)
    if not (folder / GRADEBOOK).is_file():
        for name in (GRADES, DASHBOARD):
            if (folder / name).exists():
                raise GraderError(f"{folder / name} would be overwritten. Choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise NotWritable(
            f"Another grader command is working in {folder}. Try again when it has finished."
        ) from None
    try:
        # It holds the secret. SQLite gives its side files the same mode.
        (folder / GRADEBOOK).touch(0o600)
        with files_lock(folder), closing(Gradebook(folder / GRADEBOOK)) as gradebook:
            yield Run(folder, gradebook)
    finally:
        lock.release()


@contextmanager
def shared_run(folder: Path) -> Iterator[Run]:
    """Open the run beside other commands. Take its `files_lock` before writing any of its files."""
    _require_run(folder)
    _require_writable(folder)
    with closing(Gradebook(folder / GRADEBOOK)) as gradebook:
        yield Run(folder, gradebook)


def files_lock(folder: Path) -> FileLock:
    """It is waited for: `grader mark` holds it only while it rewrites the files."""
    return FileLock(folder / ".files.lock")


@contextmanager
def read_run(folder: Path) -> Iterator[Run]:
    """A finished run as it is at this moment, whichever command holds it. Writes are refused."""
    _require_run(folder)
    with closing(Gradebook(folder / GRADEBOOK, read_only=True)) as gradebook, gradebook.reading():
        run = Run(folder, gradebook)
        if not run.settings.finished:
            raise GraderError(
                f"The grading in {folder} is still going, or was interrupted. "
                "Wait for it, or run `grader batch` again to finish it."
            )
        yield run


def is_service_data(folder: Path) -> bool:
    """Whether it is the --data of `grader serve`, or holds a copy of the service's gradebook."""
    if (folder / "keys").is_dir() and (folder / "secret").is_file():
        return True
    if not (folder / GRADEBOOK).is_file():
        return (folder / "keys").is_dir() and {"keys", "lost+found"} >= {
            each.name for each in folder.iterdir()
        }
    # Not through Gradebook, which would upgrade or copy it. A damaged file is reported there.
    with suppress(sqlite3.Error), closing(_peek(folder / GRADEBOOK)) as connection:
        keys = {key for (key,) in connection.execute("SELECT key FROM classes")}
        return bool(keys - {CLASS}) or (not keys and (folder / "keys").is_dir())
    return False


def _peek(file: Path) -> sqlite3.Connection:
    if is_sealed(file):
        return sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1", uri=True)
    return sqlite3.connect(file)


def _require_writable(folder: Path) -> None:
    if (folder / GRADEBOOK).is_file() and not is_writable(folder / GRADEBOOK):
        raise NotWritable(
            f"{folder} is read-only, and this command records something in it. "
            "Make the folder and its files writable, or work on a copy that is."
        )


def _require_run(folder: Path, *, may_be_new: bool = False) -> None:
    if is_service_data(folder):
        raise GraderError(
            f"{folder} is the service's data folder, not a run. Mark, adjust and publish on the "
            "service's own pages, take grades out with `grader export`, and give "
            "`grader batch --out` a folder of its own."
        )
    if not (may_be_new or (folder / GRADEBOOK).is_file()):
        raise GraderError(
            f"{folder} has no {GRADEBOOK}. Give the folder that `grader batch --out` wrote."
        )


def _unfinished(folder: Path) -> GraderError:
    return GraderError(
        f"The grading in {folder} was interrupted. Run `grader batch` again to finish it."
    )
