"""Each student's files in a run: reports/NAME/ to hand back, and staff/NAME.html to keep."""

from __future__ import annotations

import hashlib
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.classroom.explanation import explain
from grader.classroom.files import replace_file
from grader.classroom.gradebook import Attempt, ClassBook, Grade, Student
from grader.report.files import REPORT_FILE, RESULT_FILE
from grader.workers import Pages
from grader.workers.pages import render_pages

EXPLANATION_FILE = "grade.txt"
# Written last, it says which result the files beside it show.
_SEAL = ".seal"
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Reports:
    def __init__(self, run_folder: Path, book: ClassBook) -> None:
        self._book = book
        self._outline = book.outline
        self._reports = run_folder / "reports"
        self._staff = run_folder / "staff"
        self._names = folder_names(book.students())

    def folder(self, student: str) -> Path:
        return self._reports / self._names[student]

    def link(self, grade: Grade) -> str:
        """From the run's folder to the fullest report."""
        name = self._names[grade.student.key]
        if (self._staff / f"{name}.html").exists():
            return f"staff/{name}.html"
        return f"reports/{name}/{REPORT_FILE}"

    def write(self, student: str, seal: str, pages: Pages) -> None:
        folder, staff_page = self.folder(student), self._staff / f"{self._names[student]}.html"
        (folder / _SEAL).unlink(missing_ok=True)
        replace_file(folder / REPORT_FILE, pages.report)
        replace_file(folder / RESULT_FILE, pages.result)
        if pages.staff_report:
            replace_file(staff_page, pages.staff_report)
        else:
            staff_page.unlink(missing_ok=True)
        replace_file(folder / _SEAL, seal.encode())

    def seal(self, attempt_id: int, stamp: str, status: str) -> str:
        return f"{attempt_id} {stamp} {status} {self._outline.disclosure}"

    def refresh(self, grade: Grade) -> None:
        """Make the student's files show the attempt that counts, and what staff decided."""
        if grade.attempt:
            self._show(grade.attempt)
        path = self.folder(grade.student.key) / EXPLANATION_FILE
        text = explain(grade, self._outline).encode()
        if not text:
            path.unlink(missing_ok=True)
        elif _read(path) != text:
            replace_file(path, text)

    def remove_former(self) -> None:
        """A roster can rename a student. Folders that this class never wrote are left alone."""
        current = set(self._names.values())
        for folder in self._reports.glob("*"):
            if folder.name not in current and (folder / _SEAL).exists():
                (self._staff / f"{folder.name}.html").unlink(missing_ok=True)
                shutil.rmtree(folder)

    def _show(self, attempt: Attempt) -> None:
        if attempt.summary is None:
            return
        folder = self.folder(attempt.student)
        seal = self.seal(attempt.id, attempt.stamp, attempt.summary.status)
        present = all((folder / name).exists() for name in (REPORT_FILE, RESULT_FILE))
        if present and _read(folder / _SEAL) == seal.encode():
            return
        if result := self._book.result(attempt.id):
            self.write(attempt.student, seal, render_pages(result, self._outline.disclosure))


def folder_names(students: Sequence[Student]) -> dict[str, str]:
    """By key. They are safe in a URL, and distinct on every file system."""
    names = {student.key: _slug(student.label) for student in students}
    uses = Counter(name.casefold() for name in names.values())
    for key, name in names.items():
        if not name or uses[name.casefold()] > 1 or _RESERVED_ON_WINDOWS.fullmatch(name):
            names[key] = f"{hashlib.sha256(key.encode()).hexdigest()[:8]}-{name}".rstrip("-")
    return names


def _slug(label: str) -> str:
    letters = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.@-]+", "-", letters)[:60].strip(".-")


def _read(path: Path) -> bytes:
    with suppress(FileNotFoundError):
        return path.read_bytes()
    return b""
