"""grades.csv: one row a student."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from grader.classroom.gradebook import Grade, Outline
from grader.classroom.hold_reasons import why_held
from grader.classroom.sheets import as_text, number_text

FIRST = ("student", "name", "status", "score", "max_score")
LAST = ("automatic_score", "late_penalty", "unreviewed", "attempts", "email", "group", "note")


def grade_rows(outline: Outline, grades: Iterable[Grade]) -> Iterator[list[str]]:
    ids = [part.id for part in outline.exercises]
    yield [*FIRST, *(f"exercise_{each}" if each in FIRST + LAST else each for each in ids), *LAST]
    for grade in grades:
        student, summary, scored = grade.student, grade.summary, grade.status in ("graded", "held")
        yield [
            as_text(student.label),
            as_text(student.name),
            grade.status,
            number_text(grade.score),
            number_text(grade.max_score),
            *(number_text(grade.exercises.get(each) if scored else None) for each in ids),
            number_text(summary.score if summary and scored else None),
            number_text(grade.penalty or None),
            str(len(grade.unreviewed)),
            str(len(grade.attempts)),
            as_text(student.email),
            as_text(student.group),
            as_text(
                " ".join((why_held(grade) or (summary.why_no_score if summary else "")).split())
            ),
        ]


def grade_in_brief(grade: Grade) -> str:
    """A grade in a word or two."""
    if grade.score is None:
        return grade.status
    return f"{number_text(grade.score)}/{number_text(grade.max_score)}"
