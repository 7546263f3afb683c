"""The gradebook's database, with the few conveniences that the service's own tables need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from grader.classroom.gradebook import ClassBook, Gradebook
from grader.classroom.gradebook.tables import classes
from grader.course.private import private_folder
from grader.errors import GraderError


def data_folder(path: Path) -> Path:
    """Only a folder of the service's own, since it is about to be closed to other users."""
    others = path.is_dir() and {each.name for each in path.iterdir()} - {"lost+found"}
    if others and "keys" not in others:
        raise GraderError(f"{path} holds other files. Give the service a folder of its own.")
    private_folder(private_folder(path) / "keys")
    return path


class Store(Gradebook):
    def __init__(self, folder: Path, url: str | None = None) -> None:
        file = data_folder(folder) / "gradebook.sqlite"
        if not url and (folder / "secret").exists() and not file.exists():
            # An empty gradebook in its place would look as if every grade were lost.
            raise GraderError(
                f"The service in {folder} has run before, and has no SQLite file. "
                "Give its --database, or restore gradebook.sqlite."
            )
        super().__init__(url or file)
        # Errors are logged, and a statement's parameters may be a student's work.
        self.engine.hide_parameters = True

    def all(self, query: sa.Executable) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query).all()

    def first(self, query: sa.Executable) -> Any:
        """A row, or None."""
        with self.reading() as connection:
            return connection.execute(query).first()

    def count(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
        query = sa.select(sa.func.count()).select_from(table).where(*conditions)
        return int(self.first(query)[0])

    def run(self, statement: sa.Executable) -> int:
        """Returns how many rows it changed."""
        with self.transaction() as connection:
            return connection.execute(statement).rowcount

    def book(self, class_id: int) -> ClassBook:
        book = self.class_by_id(class_id)
        assert book, "foreign keys keep a class in place"
        return book

    @contextmanager
    def changing(self, book: ClassBook) -> Iterator[None]:
        """One commit, and one writer to a class at a time, so no limit or score is stale."""
        this = sa.select(classes.c.id).where(classes.c.id == book.id)
        with self.transaction() as connection:
            connection.execute(this.with_for_update(key_share=True))
            yield
