"""Each student's files in a run: reports/NAME/ to hand back, and staff/NAME.html to keep."""

from __future__ import annotations

import hashlib
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from grader.classroom.atomic_files import (
    content_of,
    patiently,
    remove_file,
    replace_file,
    update_file,
)
from grader.classroom.explanation import for_staff, for_student, standing
from grader.classroom.gradebook import ClassBook, Grade, Student
from grader.classroom.gradebook.withholding import disclosure_for
from grader.classroom.handing_back import explanation_of
from grader.classroom.run import DASHBOARD
from grader.classroom.spelling import is_reserved
from grader.i18n import language
from grader.report.files import REPORT_FILE, RESULT_FILE
from grader.result import Disclosure
from grader.workers import Pages
from grader.workers.pages import render_pages

EXPLANATION_FILE = "grade.txt"
WORK = "staff/work"
_TOP = b'<main class="sheet">'
# Written last, it says which result the files beside it show.
_SEAL = ".seal"


class Reports:
    def __init__(self, run_folder: Path, book: ClassBook) -> None:
        self._book = book
        self._rules = book.settings.rules
        self._reports = run_folder / "reports"
        self._staff = run_folder / "staff"
        self._names = folder_names(book.students.all())

    def folder(self, student: str) -> Path:
        return self._reports / self._names[student]

    def link(self, grade: Grade) -> str:
        """The path from the run's folder to the student's fullest report."""
        name = self._names[grade.student.key]
        if (self._staff / f"{name}.html").exists():
            return f"staff/{name}.html"
        return f"reports/{name}/{REPORT_FILE}"

    def write(self, student: str, sealed_with: str, pages: Pages) -> None:
        folder, staff_page = self.folder(student), self._staff / f"{self._names[student]}.html"
        remove_file(folder / _SEAL)
        replace_file(folder / REPORT_FILE, pages.report)
        replace_file(folder / RESULT_FILE, pages.result)
        if pages.staff_report:
            replace_file(staff_page, _with_links(pages.staff_report, self._names[student]))
        else:
            remove_file(staff_page)
        replace_file(folder / _SEAL, sealed_with.encode())

    def refresh(self, grade: Grade) -> None:
        """Make the student's files show the attempt that counts, and what staff decided."""
        seen, outline = grade.as_seen, self._rules.outline
        with language((seen.attempt.lang if seen.attempt else "") or outline.lang):
            told = standing(seen, self._rules)
            # Most reports need nothing that their result lacks, so a worker has written them.
            is_plain = not (told.steps or told.held or grade.withheld or grade.student.group)
            self._show(grade, "" if is_plain else repr([told, standing(grade, self._rules)]))
        text = explanation_of(grade, self._rules).encode()
        path = self.folder(grade.student.key) / EXPLANATION_FILE
        if text:
            update_file(path, text)
        else:
            remove_file(path)

    def remove_former(self) -> None:
        """A roster can rename a student. Folders that this class never wrote are left alone."""
        current = set(self._names.values())
        for folder in self._reports.glob("*"):
            if folder.name not in current and (folder / _SEAL).exists():
                remove_file(self._staff / f"{folder.name}.html")
                # While the seal is there, a removal that was refused is tried again.
                for name in (REPORT_FILE, RESULT_FILE, EXPLANATION_FILE):
                    remove_file(folder / name)
                patiently(partial(shutil.rmtree, folder))

    def _show(self, grade: Grade, additions: str) -> None:
        key, seen, counted = grade.student.key, grade.as_seen.attempt, grade.attempt
        folder = self.folder(key)
        if seen is None or seen.summary is None or counted is None:
            if (folder / _SEAL).exists():  # The work that it showed was set aside.
                for name in (REPORT_FILE, RESULT_FILE, _SEAL):
                    remove_file(folder / name)
            return
        level = disclosure_for(seen, self._rules, grade.extension)
        additions += "".join(seen.decided)
        if grade.line_comments or grade.mistake_comments:
            additions += repr([grade.line_comments, grade.mistake_comments])
        wanted = seal(seen.id, seen.stamp, seen.summary.status, level, additions)
        present = all((folder / name).exists() for name in (REPORT_FILE, RESULT_FILE))
        if present and content_of(folder / _SEAL) == wanted.encode():
            return
        result = self._book.results.find(seen.id)
        whole = result if counted.id == seen.id else self._book.results.find(counted.id)
        if result and whole:
            shown = for_student(result, seen, grade, self._rules.in_language(result.lang))
            full = for_staff(whole, counted, grade, self._rules.in_language(whole.lang))
            self.write(key, wanted, render_pages(full, shown))


def seal(attempt_id: int, stamp: str, status: str, level: Disclosure, additions: str = "") -> str:
    """The text of a folder's seal file. While it is unchanged, the reports need no rewriting."""
    digest = hashlib.sha256(additions.encode(errors="replace")).hexdigest()[:16]
    return f"{attempt_id} {stamp} {status} {level} {digest} linked"


def folder_names(students: Sequence[Student]) -> dict[str, str]:
    """A folder name for each student's key, safe in a URL and distinct on every file system."""
    names = {student.key: _slug(student.label) for student in students}
    uses = Counter(name.casefold() for name in names.values())
    for key, name in names.items():
        if not name or uses[name.casefold()] > 1 or is_reserved(name):
            names[key] = f"{hashlib.sha256(key.encode()).hexdigest()[:8]}-{name}".rstrip("-")
    return names


def _with_links(staff_report: bytes, name: str) -> bytes:
    links = (
        f'<nav lang="en"><a class="button" href="../{DASHBOARD}">← Dashboard</a> '
        f'<a class="button" href="../{WORK}/{name}.html">Read the work</a></nav>'
    )
    return staff_report.replace(_TOP, _TOP + links.encode(), 1)


def _slug(label: str) -> str:
    letters = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.@-]+", "-", letters)[:60].strip(".-")
