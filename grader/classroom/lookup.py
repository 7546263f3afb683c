"""Find the one student whom staff mean by an id, a username, an email or a name."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from grader.classroom.gradebook import Student
from grader.classroom.people import KINDS, id_key
from grader.classroom.sheets import plain
from grader.errors import GraderError


def find_student(students: Sequence[Student], text: str) -> Student:
    """What grades.csv calls a student comes first: it may be another's number in the LMS."""

    def has_id(student: Student) -> bool:
        ids = [student.label, student.email, *map(student.ids.get, KINDS)]
        return id_key(text) in (id_key(each) for each in ids if each)

    found = (
        [each for each in students if each.label == text]
        or [each for each in students if each.key == text or has_id(each)]
        or [each for each in students if _words(text) and _words(each.name) == _words(text)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        names = ", ".join(f"{each.name} ({_unique_id(each, found)})" for each in found)
        raise GraderError(f"Several students are {text!r}: {names}. Give the id.")
    known = {name: each.mention for each in students for name in (each.label, each.name)}
    close = get_close_matches(text, known, n=1)
    advice = f"Did you mean {known[close[0]]}?" if close else "grades.csv lists them."
    raise GraderError(f"This class has no student {text!r}. {advice}")


def _unique_id(student: Student, among: Sequence[Student]) -> str:
    shared = sum(each.label == student.label for each in among) > 1
    return student.email or student.key if shared else student.label


def _words(name: str) -> list[str]:
    return sorted(filter(None, map(plain, name.replace(",", " ").split())))
