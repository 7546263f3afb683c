"""Whose grades a batch or a regrade moved, and in which exercises."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import msgspec

from grader.classroom.gradebook import ClassBook, Grade
from grader.classroom.grades_csv import grade_in_brief
from grader.classroom.sheets import number_text

Scores = dict[str, float]


class GradeChange(msgspec.Struct):
    """A grade that differs from what it was. `exercises` has the old and new score of each."""

    student: str
    before: str
    after: str
    exercises: dict[str, tuple[float | None, float | None]] = {}

    def in_words(self, arrow: str = "→", titles: Mapping[str, str] | None = None) -> str:
        titles = titles or {}
        parts = ", ".join(
            f"{titles.get(name, name)} {number_text(old) or 'none'} "
            f"{arrow} {number_text(new) or 'none'}"
            for name, (old, new) in self.exercises.items()
        )
        return f"{self.before} {arrow} {self.after}" + (f" ({parts})" if parts else "")


def note_grades(book: ClassBook, grades: Iterable[Grade]) -> None:
    """Keeps these grades until `list_moves`. One that is kept already stays as it was."""
    briefs, scores = _noted(book)
    for grade in grades:
        if grade.student.key not in briefs:
            briefs[grade.student.key] = grade_in_brief(grade)
            scores[grade.student.key] = grade.exercises
    book.settings.remember("before", briefs)
    book.settings.remember("exercises before", scores)


def list_moves(book: ClassBook) -> None:
    """Compares the noted grades with those of now. Other students keep their earlier entry."""
    briefs, scores = _noted(book)
    moves = [move for move in last_moves(book) if move.student not in briefs]
    for grade in book.grades() if briefs else ():
        if (key := grade.student.key) not in briefs:
            continue
        changed = _changed(scores.get(key, {}), grade.exercises)
        move = GradeChange(key, briefs[key], grade_in_brief(grade), changed)
        # A held grade, or two changes that cancel out, move only the exercises.
        if move.before != move.after or (changed and not grade.is_set_by_staff):
            moves.append(move)
    book.settings.remember("moves", moves)
    book.settings.remember("before", {})
    book.settings.remember("exercises before", {})


def last_moves(book: ClassBook) -> list[GradeChange]:
    return book.settings.recall("moves", list[GradeChange]) or []


def _noted(book: ClassBook) -> tuple[dict[str, str], dict[str, Scores]]:
    briefs = book.settings.recall("before", dict[str, str]) or {}
    return briefs, book.settings.recall("exercises before", dict[str, Scores]) or {}


def _changed(old: Scores, new: Scores) -> dict[str, tuple[float | None, float | None]]:
    """A grade that has just got its first scores, or lost them all, has nothing to compare."""
    pairs = {name: (old.get(name), new.get(name)) for name in (old | new if old and new else ())}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
