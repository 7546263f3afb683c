"""The service's gradebook, which it keeps in a folder of its own or in PostgreSQL."""

from __future__ import annotations

from pathlib import Path

from grader.classroom.gradebook import ClassBook, Gradebook
from grader.course.private import private_folder
from grader.errors import GraderError


def data_folder(path: Path) -> Path:
    """Make the folder private. One that holds anything but the service's files is refused."""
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

    def book(self, class_id: int) -> ClassBook:
        book = self.class_by_id(class_id)
        assert book, "foreign keys keep a class in place"
        return book
