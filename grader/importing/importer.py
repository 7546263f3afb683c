"""The whole of `grader import`: read a notebook, try its tests, and update the course."""

from __future__ import annotations

import json
import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from grader.course import Course
from grader.course.files import PYTEST_SETTINGS
from grader.course.records import SpecLimits
from grader.errors import GraderError
from grader.i18n import SOURCE_LANGUAGE, language
from grader.importing import fairness, hiding, naming, texts
from grader.importing.attachments import attachment_in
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
    if not last.files and course and path.stem in course.own_assignment_names:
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


def lay_out(path: Path, root: Path, course: Course | None, record: Record) -> Layout:
    """Reads the notebook without running any of it. `record` gains the names that are given."""
    notebook = read_notebook(path)
    texts.claim_text(notebook)
    source = _path_from(root, path)
    _refuse_a_namesake(notebook, path, root, record, source)
    record.source = source
    taken = {each.name for top in ("exercises", "reference") for each in root.glob(f"{top}/*")}
    taken.update(course.exercise_ids if course else ())
    record.exercises = naming.name_exercises(notebook, path.stem, record.exercises, taken)
    record.answers = naming.name_written(notebook, record.answers)
    record.material = record.material or _material_name(path, root)
    hiding.hide_comparisons(notebook)
    hiding.hide_dependents(notebook)
    material = Material(notebook, steps_of(notebook.cells), path, root)
    for cell in material.needs_hidden:
        hiding.hide(notebook, cell, "It uses a file that students do not get.")
    layers = course.layers if course else ()
    shared = {each.name: set[str]() for layer in layers for each in shared_packages(layer)}
    return Layout(notebook, path.stem, record.material, material, shared | material.modules)


def _import(path: Path, root: Path, course: Course | None, last: Record, lang: str) -> Imported:
    record = structs.replace(last, notebook=digest(path.read_bytes()), lang=lang)
    layout = lay_out(path, root, course, record)
    notebook = layout.notebook
    needed = needed_packages(notebook, layout.material, layout.own_modules)
    added, settings = _settings(root, course, lang, needed, _base_needed(notebook, course))
    scratch = Scratch(settings.get(_SETTINGS) or (root / _SETTINGS).read_bytes(), course)
    fairness.settle(layout, Trial(scratch))
    if not notebook.questions:
        said = "\n".join(f"cell {cell}: {text}" for cell, text in sorted(notebook.remarks) if cell)
        raise GraderError(f"{path} has no question that can be graded.\n{said}")
    if not any(each.written or any(t.points for t in each.tests) for each in notebook.questions):
        notebook.remark(None, "No question that is kept has any points, so every score will be 0.")
    if record.notebook == last.notebook:  # a faster machine does not change them
        layout.limits = max(last.limits, layout.limits, key=lambda each: each.seconds)
    record.limits = layout.limits

    update = Update(root, path.stem, last, layout.files())
    update.plan(scratch)
    update.apply(record, settings)
    return Imported(notebook, update, added, layout.limits)


def _path_from(root: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), root.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()


def _refuse_a_namesake(
    notebook: Notebook, path: Path, root: Path, last: Record, source: str
) -> None:
    """Cell ids and labels prove nothing here, as a new notebook often starts as a copy."""
    if not last.source or last.source == source:
        return
    earlier = Path(os.path.normpath(root.resolve() / last.source))
    if earlier.exists():
        is_same = naming.likeness_to(notebook, last.exercises, ("solution:", "text:")) > 0.5
    else:
        is_same = naming.likeness_to(notebook, last.exercises, ("solution:", "text:", "name:")) > 0
    if not is_same:
        name = f"{path.resolve().parent.name}_{path.name}"
        raise GraderError(
            f"The assignment {path.stem} comes from {earlier}, and {path} has other questions. "
            f"To have both, rename this one, say to {name}. To replace the assignment, save this "
            "one at that path, and import it from there."
        )


def _material_name(path: Path, root: Path) -> str:
    name = path.stem.replace("\\", "_").lstrip(".") or "notebook"
    return naming.unused(name, [each.name for each in root.glob("student_template/*")])


def _base_needed(notebook: Notebook, course: Course | None) -> str:
    """The course that a new one must extend, to have the packages that its comments name."""
    base = ""
    for cell in notebook.cells:
        if cell.role == "test" and (attachment := attachment_in(cell)):
            package = attachment.module.partition(".")[0]
            if package not in (course or Course()).settings.public_packages:
                raise GraderError(
                    f"cell {cell.number}: the course has no public package {package}. For "
                    'searchkit, add "extends": "search" to course.json.'
                )
            base = "search"
    return base


def _settings(
    root: Path, course: Course | None, lang: str, needed: list[str], base: str
) -> tuple[list[str], Files]:
    """The packages to add, and the course's own files. An existing course.json is only added to."""
    listed = course.settings.packages if course else None
    packages = [name for name in DEFAULT if distribution(name)] if listed is None else [*listed]
    has = {found.name.lower() for found in map(distribution, packages) if found}
    added = [name for name in needed if name not in has]
    if course:
        changes = {"packages": packages + added} if added else {}
        if lang not in course.settings.languages:
            changes["languages"] = [*course.settings.languages, lang]
        settings = json.loads((root / _SETTINGS).read_bytes()) | changes
        return added, {_SETTINGS: as_json(settings)} if changes else {}
    settings = {
        "format": 1,
        "title": root.resolve().name or "Course",
        **({"extends": base} if base else {}),
        "languages": [lang],
        "secret": secrets.token_hex(16),
        "packages": packages + added,
    }
    files = {_SETTINGS: as_json(settings), "exercises/pytest.ini": PYTEST_SETTINGS.encode()}
    return added, {path: each for path, each in files.items() if not (root / path).exists()}
