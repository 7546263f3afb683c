"""A zip of what students handed in, which `grader batch` reads back."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

import msgspec

from grader.classroom.gradebook import Attempt, ClassBook, Grade, Student
from grader.classroom.packing import refusal_in
from grader.classroom.people import KINDS, Person
from grader.classroom.policy import Policy
from grader.classroom.reports import folder_names
from grader.classroom.sheets import as_text, to_csv
from grader.classroom.spelling import is_reserved
from grader.errors import GraderError
from grader.lms.downloads.listing import is_clutter
from grader.lms.downloads.manifest import MANIFEST, SHEET, ListedAttempt, ListedStudent, Manifest
from grader.lms.exports.archives import Archive
from grader.lms.exports.filling import why_nothing

_LONGEST_STEM = 120  # In bytes.


def submissions_zip(book: ClassBook, grades: Sequence[Grade], every: bool = False) -> Archive:
    """submissions/ID/FILE, or submissions/ID/attempt-N/FILE for `every` attempt."""
    archive, listed = Archive(), []
    folders = folder_names([grade.student for grade in grades])
    labels = Counter(grade.student.label for grade in grades)
    for grade in grades:
        student, attempts = grade.student, []
        folder = _plain_name(folders[student.key])
        for attempt in grade.attempts if every else filter(None, [grade.attempt]):
            inside = f"attempt-{attempt.rank}/" * every
            path = f"submissions/{folder}/{inside}{_plain_name(attempt.file)}"
            archive.files[path] = partial(_content, book, attempt.id)
            attempts.append(_listed(attempt, path, attempt == grade.attempt))
            if refusal_in(attempt):
                archive.export.remark(
                    "Empty here: it could not be taken from the download", grade, attempt.file
                )
        key = student.label if labels[student.label] == 1 else folder
        listed.append(ListedStudent(key, _person(student), attempts))
        archive.export.written += bool(attempts)
        if not attempts:
            archive.export.remark("No file", grade, why_nothing(grade))
        elif not every:
            archive.export.note_queued(grade)
    if not archive.files:
        raise GraderError("No student has handed in work that counts yet.")
    manifest = Manifest(1, book.settings.outline.assignment, listed)
    archive.files[SHEET] = lambda: to_csv(_rows(grades, listed, book.settings.policy))
    archive.files[MANIFEST] = lambda: msgspec.json.format(msgspec.json.encode(manifest))
    return archive


def _content(book: ClassBook, attempt_id: int) -> bytes:
    return book.attempts.content(attempt_id) or b""


def _listed(attempt: Attempt, path: str, counts: bool) -> ListedAttempt:
    return ListedAttempt(
        attempt.rank, path, attempt.file, counts, attempt.submitted_at, attempt.late, attempt.lang
    )


def _person(student: Student) -> Person:
    """With every id that the student may have given, so that they get the same questions."""
    ids = {kind: text for kind, text in student.ids.items() if kind in KINDS}
    given = {"student": student.student_id, "email": student.email}
    ids |= {kind: text for kind, text in given.items() if text}
    return Person(student.name, ids, student.group, student.section)


def _rows(
    grades: Sequence[Grade], listed: Sequence[ListedStudent], policy: Policy
) -> Iterator[list[str]]:
    about_the_file = ["attempt", "counts", "handed_in", "late", "path"]
    yield ["student", "name", "email", "group", "section", *about_the_file]
    for grade, entry in zip(grades, listed):
        student = grade.student
        cells = student.label, student.name, student.email, student.group, student.section
        who = [*map(as_text, cells)]
        for each in entry.attempts:
            at = each.submitted_at
            is_late = each.late if not at else policy.lateness(at, grade.extension).days > 0
            time = at.isoformat(" ", "seconds") if at else ""
            yield [*who, str(each.number), _yes(each.counts), time, _yes(is_late), each.path]
        if not entry.attempts:
            yield [*who, *[""] * len(about_the_file)]


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _plain_name(name: str) -> str:
    """A name that unpacks in its own folder on every system, and that a download does not skip."""
    name = re.sub(r"[^\w .,()+@'-]", "_", unicodedata.normalize("NFC", name)).strip(". -")
    suffix = PurePosixPath(name).suffix[:16]
    stem = name.removesuffix(suffix).encode()[:_LONGEST_STEM].decode(errors="ignore")
    name = unicodedata.normalize("NFC", stem + suffix).rstrip(". ") or "submission"
    return f"_{name}" if is_clutter(name) or is_reserved(name) else name
