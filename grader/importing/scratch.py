"""A throw-away copy of a course, in which an import is tried before anything is written."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course import Course
from grader.importing.course_files import Files


@dataclass(frozen=True)
class Scratch:
    """`settings` is the course.json to be, and `course` the one that exists, if any."""

    settings: bytes
    course: Course | None

    @contextmanager
    def holding(self, files: Files) -> Iterator[Course]:
        with TemporaryDirectory(prefix="grader-import-", ignore_cleanup_errors=True) as folder:
            root = Path(folder)
            for package in shared_packages(self.course):
                shutil.copytree(package, root / package.parent.name / package.name)
            for path, content in (files | {"exercises/course.json": self.settings}).items():
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes(content)
            yield Course(root)


def shared_packages(course: Course | None) -> list[Path]:
    """The course's own library, and the packages that its exercises share."""
    if course is None:
        return []
    packages = [each.parent for each in sorted(course.exercises_dir.glob("*/__init__.py"))]
    packages = [each for each in packages if not (each / "spec.json").exists()]
    return packages + [each for each in course.libraries if each.parent == course.template_dir]
