"""Find a course's missing or unreadable file at the start, before it can spoil a grade."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.course.exercises import Exercise
from grader.course.files import missing, not_utf8, read_python, read_text
from grader.course.loading import Course
from grader.course.material import material_files
from grader.errors import GraderError
from grader.i18n import language

_RUN_BY_THE_GRADER = ("checks", "hidden_checks", "display", "diagnosis", "public_diagnosis")
_DRIVER = re.compile(r"(\w+\.drivers(?:\.\w+)+):\w+")


class _Import(msgspec.Struct):
    files: dict[str, object] = {}


def require_files(course: Course, exercises: Iterable[Exercise]) -> None:
    """Raises an error that names the first file at fault. Solutions are `grader verify`'s job."""
    exercises = list(exercises)
    for package in (*course.libraries, *course.public_packages):
        if not package.is_dir():
            raise GraderError(f"{package} is named in course.json, but it is not a folder.")
    material_files(exercises)
    with language(course.language):
        for exercise in exercises:
            read_text(exercise.statement_file)
    if course.is_bundled:
        return  # The project's tests read the rest, and doing so again would slow every start.
    _require_imported_data(course, exercises)
    sources = []
    for library in (each for each in course.libraries if each.parent == course.template_dir):
        for folder in filter(Path.is_dir, (library, library / "drivers")):
            sources += [folder / "__init__.py", *sorted(folder.glob("*.py"))]
    for exercise in exercises:
        if exercise.folder.parent == course.exercises_dir:
            for statement in exercise.folder.glob("statement.??.md"):
                read_text(statement)
            require_catalogues(exercise.folder)
            for name in _RUN_BY_THE_GRADER:
                sources += exercise.folder.glob(f"{name}.py")
    for path in sources:
        for needed, line in _files_needed(path, course):
            if not (needed.exists() or needed.with_suffix("").is_dir()):
                raise GraderError(f"{missing(needed)} Line {line} of {path} needs it.")
            if needed.is_file() and needed.parent == path.parent and needed not in sources:
                sources.append(needed)


def _require_imported_data(course: Course, exercises: list[Exercise]) -> None:
    """Without a data file that an import wrote, right answers would fail."""
    folders = {each.material for each in exercises} | {e.folder / "hidden_files" for e in exercises}
    for record in course.exercises_dir.glob("assignments/*.imported"):
        with suppress(msgspec.DecodeError, UnicodeError):  # The next import reports that.
            for name in msgspec.json.decode(record.read_text("utf-8-sig"), type=_Import).files:
                if folders.intersection((path := course.root / name).parents) and not path.exists():
                    raise GraderError(
                        f"{path} is missing. Put it back, or import its notebook again."
                    )


def require_catalogues(folder: Path) -> None:
    for path in folder.glob("??.po"):
        import polib

        try:
            polib.pofile(str(path))
        except UnicodeError as error:
            raise not_utf8(path) from error
        except OSError as error:
            raise GraderError(f"{path} cannot be read as a catalogue: {error}") from error


def _files_needed(path: Path, course: Course) -> Iterator[tuple[Path, int]]:
    """The neighbours that a file imports and the drivers that it names, each with its line."""
    tree = read_python(path)
    libraries = {each.name: each.parent for each in course.libraries}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.level and node.module:
            module = path.parents[node.level - 1].joinpath(*node.module.split("."))
            yield module.with_suffix(".py"), node.lineno
    for text in (node for node in ast.walk(tree) if isinstance(node, ast.Constant)):
        if isinstance(text.value, str) and (driver := _DRIVER.fullmatch(text.value)):
            library, *rest = driver[1].split(".")
            if library in libraries:
                yield libraries[library].joinpath(library, *rest).with_suffix(".py"), text.lineno
