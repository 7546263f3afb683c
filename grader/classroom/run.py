"""A run: the folder that holds one class's gradebook, and the files made from it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader.classroom.gradebook import ClassBook, Gradebook, Outline
from grader.errors import GraderError
from grader.result import Disclosure

GRADEBOOK = "gradebook.sqlite"
GRADES = "grades.csv"
DASHBOARD = "index.html"
CLASS = "class"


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

    def require_not_its_own(self, path: Path) -> None:
        own = {(self.folder / name).resolve() for name in (GRADEBOOK, GRADES, DASHBOARD)}
        if path.resolve() in own:
            raise GraderError(f"{path} is one of the run's own files. Choose another --out.")


@contextmanager
def open_run(folder: Path, *, create: bool = False) -> Iterator[Run]:
    """Hold the run against every other command. The lock ends with the process, however it ends."""
    if not (folder / GRADEBOOK).is_file():
        if not create:
            raise GraderError(
                f"{folder} has no {GRADEBOOK}. Give the folder that `grader batch --out` wrote."
            )
        for name in (GRADES, DASHBOARD):
            if (folder / name).exists():
                raise GraderError(f"{folder / name} would be overwritten. Choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise GraderError(
            f"Another grader command is working in {folder}. Try again when it has finished."
        ) from None
    try:
        # It holds the secret. SQLite gives its side files the same mode.
        (folder / GRADEBOOK).touch(0o600)
        with closing(Gradebook(folder / GRADEBOOK)) as gradebook:
            yield Run(folder, gradebook)
    finally:
        lock.release()


def _unfinished(folder: Path) -> GraderError:
    return GraderError(
        f"The grading in {folder} was interrupted. Run `grader batch` again to finish it."
    )
