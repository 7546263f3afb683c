"""The public files that students work beside: a blank notebook, data, images and helper modules."""

from __future__ import annotations

import filecmp
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from grader.errors import GraderError

BLANK_NOTEBOOK = "homework.ipynb"
MOST_MB, MOST_FILES = 500, 5000


class Exercise(Protocol):
    """What this module needs to know of an exercise."""

    @property
    def folder(self) -> Path: ...

    @property
    def material(self) -> Path | None: ...


def blank_notebook(exercise: Exercise) -> Path | None:
    """The instructor's notebook without its answers, if the exercise is a question in one."""
    path = exercise.material and exercise.material / BLANK_NOTEBOOK
    return path if path and path.is_file() else None


def material_files(exercises: Iterable[Exercise]) -> list[Path]:
    """Every file of these exercises' material, with the blank notebooks."""
    return [path for folder in _folders(exercises) for path in _files_in(folder)]


def working_files(exercises: Iterable[Exercise]) -> dict[str, Path]:
    """The files that lie beside the student's work, by the paths that code opens them under."""
    files: dict[str, Path] = {}
    for folder in _folders(exercises):
        for path in _files_in(folder):
            name = path.relative_to(folder).as_posix()
            if name == BLANK_NOTEBOOK:
                continue
            first = files.setdefault(name, path)
            if first != path and not filecmp.cmp(first, path, shallow=False):
                raise GraderError(
                    f"{first} and {path} differ, but both would be {name} in a student's folder. "
                    "Rename one, or keep their exercises in separate assignments."
                )
    megabytes = sum(path.stat().st_size for path in files.values()) / 1e6
    if megabytes > MOST_MB or len(files) > MOST_FILES:
        largest = max(files.values(), key=lambda path: path.stat().st_size)
        raise GraderError(
            f"The material holds {len(files)} files and {megabytes:.0f} MB, and the largest is "
            f"{largest}. An assignment may have {MOST_FILES} files and {MOST_MB} MB."
        )
    return files


def _folders(exercises: Iterable[Exercise]) -> list[Path]:
    folders = {each.material: each for each in exercises if each.material}
    for folder, exercise in folders.items():
        if not folder.is_dir():
            raise GraderError(
                f"{exercise.folder / 'spec.json'}: material: there is no folder {folder}."
            )
    return list(folders)


def _files_in(material: Path) -> list[Path]:
    """Hidden files and editors' backups are left out, since a checkpoint may hold the solutions."""
    paths = []
    for folder, folders, names in os.walk(material, followlinks=True):
        folders[:] = filter(is_listed, folders)
        paths += [Path(folder, name) for name in filter(is_listed, names)]
    for path in paths:
        if not path.is_file():
            raise GraderError(f"{path} is in the material, but it leads to no file.")
    return sorted(paths, key=Path.as_posix)


def is_listed(name: str) -> bool:
    """False for what Python, an editor, Office, Explorer or the Finder leaves in a folder."""
    return not (
        name.startswith((".", "__pycache__", "__MACOSX", "~$"))
        or name.endswith("~")
        or name.lower() in ("desktop.ini", "thumbs.db", "icon\r")
    )
