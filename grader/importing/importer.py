"""The whole of `grader import`: read a notebook, try its tests, and update the course."""

from __future__ import annotations

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

from grader.course import Course
from grader.course.records import SpecLimits
from grader.errors import GraderError
from grader.i18n import SOURCE_LANGUAGE, language
from grader.importing import fairness, naming, texts
from grader.importing.code import steps_of
from grader.importing.course_files import Files, Layout, as_json
from grader.importing.material import Material
from grader.importing.packages import needed_packages
from grader.importing.reading import read_notebook
from grader.importing.records import Notebook
from grader.importing.scratch import Scratch, shared_packages
from grader.importing.trial import Trial
from grader.importing.updating import Record, Update, digest, read_record
from grader.sandbox.packages import DEFAULT, distribution
from grader.submission import Unreadable

_SETTINGS = "exercises/course.json"
_PYTEST_SETTINGS = b"""\
[pytest]
addopts = -p grader.checking.plugin --import-mode=importlib
python_files = checks.py hidden_checks.py
"""


@dataclass(frozen=True)
class Imported:
    """What an import did. `packages` are those that it added to course.json."""

    notebook: Notebook
    update: Update
    packages: list[str]
    limits: SpecLimits


def import_notebook(path: Path, root: Path, lang: str | None = None) -> Imported:
    """Makes or updates the assignment that is named after the file, whole or not at all."""
    course = Course(root) if (root / _SETTINGS).exists() else None
    last = read_record(root, path.stem) or Record()
    if not last.files and course and path.stem in course.assignment_names:
        raise GraderError(
            f"The course has an assignment named {path.stem} that was not imported. "
            "Rename the notebook, or that assignment."
        )
    lang = lang or last.lang or (course.language if course else SOURCE_LANGUAGE)
    try:
        with language(lang):
            return _import(path, root, course, last, lang)
    except Unreadable as error:
        raise GraderError(f"{path} holds too much code to be graded.") from error


def _import(path: Path, root: Path, course: Course | None, last: Record, lang: str) -> Imported:
    notebook = read_notebook(path)
    texts.claim_text(notebook)
    record = Record(digest(path.read_bytes()), last.material or _material_name(path, root), lang)
    taken = {each.name for top in ("exercises", "reference") for each in root.glob(f"{top}/*")}
    taken.update(course.exercise_ids if course else ())
    record.exercises = naming.name_exercises(notebook, path.stem, last.exercises, taken)
    record.answers = naming.name_written(notebook, last.answers)

    steps = steps_of(notebook.cells)
    material = Material(notebook, steps, path, root)
    shared = [*shared_packages(course), *(course.libraries if course else ())]
    own_modules = {each.name: set[str]() for each in shared} | material.modules
    needed = needed_packages(notebook, steps, material, own_modules)
    added, settings = _settings(root, course, lang, needed)
    scratch = Scratch(settings.get(_SETTINGS) or (root / _SETTINGS).read_bytes(), course)

    layout = Layout(notebook, path.stem, record.material, material, own_modules)
    fairness.hide_what_cannot_be_public(layout)
    fairness.settle(layout, Trial(scratch))
    if not notebook.questions:
        said = "\n".join(f"cell {cell}: {text}" for cell, text in sorted(notebook.remarks) if cell)
        raise GraderError(f"{path} has no question that can be graded.\n{said}")
    if record.notebook == last.notebook:  # the same limits, however busy the machine is today
        layout.limits = last.limits
    record.limits = layout.limits

    update = Update(root, path.stem, last, layout.files())
    update.plan(scratch)
    update.apply(record, settings)
    return Imported(notebook, update, added, layout.limits)


def _material_name(path: Path, root: Path) -> str:
    name = path.stem.replace("\\", "_").lstrip(".") or "notebook"
    return naming.unused(name, [each.name for each in root.glob("student_template/*")])


def _settings(
    root: Path, course: Course | None, lang: str, needed: list[str]
) -> tuple[list[str], Files]:
    """The packages to add, and the files that say so. Nothing else in course.json changes."""
    listed = course.settings.packages if course else None
    packages = [name for name in DEFAULT if distribution(name)] if listed is None else [*listed]
    has = {found.name.lower() for found in map(distribution, packages) if found}
    added = [name for name in needed if name not in has]
    if course:
        settings = json.loads((root / _SETTINGS).read_bytes()) | {"packages": packages + added}
        return added, {_SETTINGS: as_json(settings)} if added else {}
    settings = {
        "format": 1,
        "title": root.resolve().name or "Course",
        "languages": [lang],
        "secret": secrets.token_hex(16),
        "packages": packages + added,
    }
    files = {_SETTINGS: as_json(settings), "exercises/pytest.ini": _PYTEST_SETTINGS}
    return added, {path: each for path, each in files.items() if not (root / path).exists()}
