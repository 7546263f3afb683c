"""Put a handout together, in memory."""

from __future__ import annotations

import re
from pathlib import Path

import msgspec

from grader.checking.images import missing_images
from grader.course import Assignment, Course
from grader.course.file_errors import naming_the_file
from grader.course.material import blank_notebook, working_files
from grader.course.soundness import require_files
from grader.errors import GraderError
from grader.handout import guide, homework, shipping
from grader.handout.aids import aids_of
from grader.handout.material import kit_material, with_material
from grader.handout.selfcheck_backend import pages
from grader.handout.selfcheck_backend.material import digest
from grader.handout.selfcheck_backend.records import (
    MANIFEST,
    MODULE,
    NOTEBOOK,
    PACKAGE,
    PRACTICE,
    STATEMENTS,
    Manifest,
)
from grader.handout.shipping import Files
from grader.i18n import language
from grader.practice.bank import bank_of
from grader.zips import zipped

_REQUIREMENTS = f"{PACKAGE}/requirements.txt"


def handout_zip(course: Course, assignment: Assignment, lang: str, student: str = "") -> bytes:
    """Returns the handout as a zip. A hosted notebook looks for it under `archive_name`."""
    return zipped(handout_files(course, assignment, lang, student))


def archive_name(assignment: Assignment) -> str:
    return f"{_name(assignment)}.zip"


def handout_files(course: Course, assignment: Assignment, lang: str, student: str = "") -> Files:
    """Contents by path. With `student`, the id is filled in and their questions are shown."""
    if lang not in course.settings.languages:
        raise GraderError(
            f"This course is not written in {lang}. Use --lang "
            f'{" or ".join(course.settings.languages)}, or add it to "languages" in course.json.'
        )
    student = student.strip().encode(errors="replace").decode()
    name, archive = _name(assignment), archive_name(assignment)
    with language(lang), naming_the_file():
        require_files(course, assignment.exercises)
        for exercise in assignment.exercises:
            # A notebook's broken image is no worse here than it was in the instructor's own.
            if not blank_notebook(exercise) and (missing := missing_images(exercise)):
                raise GraderError(missing[0])
        kit = shipping.engine_files() | shipping.course_files(course, assignment, name)
        libraries = sorted(
            {*shipping.outside_libraries(course, kit), *shipping.tested_with(course, kit)}
        )
        folders = [folder for exercise in assignment.exercises for folder in exercise.folders]
        bank = bank_of(folders, {course.path_of(place) for place in kit})
        carried, borrowed = kit_material(course, assignment)
        aids = list(aids_of(course, assignment, bool(bank)))
        environment = guide.environment_note(
            course.settings.python, shipping.students_packages(course)
        )
        if about_material := guide.material_note(working_files(assignment.exercises)):
            environment += f"\n\n{about_material}"
        blanks = {NOTEBOOK: homework.notebook(assignment, archive, student, environment, aids)}
        if not homework.has_lecture(assignment):
            blanks[MODULE] = homework.module(assignment, student, environment)
        files = {
            "README.md": guide.read_me(
                assignment, archive, [each.name for each in course.libraries], environment, aids
            ).encode(),
            **blanks,
            STATEMENTS: pages.statements_page(assignment, student).encode(),
            "test_homework.py": guide.tests().encode(),
            "pytest.ini": guide.PYTEST_SETTINGS.encode(),
            # The checks keep a copy of their own, so that editing this one cannot fool them.
            **shipping.package_files(*course.libraries),
            **shipping.package_files(Path(__file__).with_name(PACKAGE)),
            f"{PACKAGE}/texts.json": shipping.as_json(guide.selfcheck_texts()),
            PRACTICE: msgspec.json.encode(bank),
            **{f"{PACKAGE}/kit/{path}": content for path, content in (kit | carried).items()},
        }
    # A line with a marker is not for every system.
    listed = re.findall(r"(?m)^[\w-]+(?!.*;)", files[_REQUIREMENTS].decode())
    files[_REQUIREMENTS] += "".join(
        f"{each}\n" for each in libraries if each not in listed
    ).encode()
    ours, files = files, with_material(files, assignment)
    entries = sorted({archive, *(path.partition("/")[0] for path in files)})
    starters = {path: digest(files[path]) for path in (*blanks, *sorted(files.keys() - ours))}
    deepest = max(sorted(path for path in files if path.startswith(PACKAGE + "/")), key=len)
    files[MANIFEST] = msgspec.json.encode(
        Manifest(name, lang, student, entries, starters, borrowed, deepest)
    )
    return dict(sorted(files.items()))  # each system lists a folder in its own order


def _name(assignment: Assignment) -> str:
    return assignment.name or "homework"
