"""The marks that people give to written answers."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import ClassBook
from grader.classroom.gradebook.records import Event, Mark
from grader.errors import GraderError
from grader.workers.summary import text_digest

UNMARKED = "none"


class MarkedMeanwhile(GraderError):
    """The answer has a mark that its marker has not seen."""


def mark(
    book: ClassBook,
    student: str,
    exercise: str,
    answer: str,
    points: Sequence[float],
    comment: str = "",
    *,
    by: str,
    digest: str | None = None,
    seen: str | None = None,
) -> bool:
    """Give points for each criterion. The mark follows this text through later attempts.

    `digest` is the `text_digest` of what the marker read, and `seen` the `stamp` of the mark that
    it had then. Either is refused if it has changed since.
    """
    with book.database.transaction():
        book.students.lock([student])
        written = book.written(student).get((exercise, answer))
        if written is None:
            raise GraderError(f"No graded attempt has a written answer {exercise}.{answer}.")
        current = "" if written.status == "missing" else text_digest(written.content)
        if digest not in (None, current):
            raise GraderError("The student has changed this answer since. Read it again.")
        limits = [criterion.points for criterion in written.rubric] or [written.max_score]
        _require_within(points, limits)
        new = Mark(exercise, answer, current, tuple(map(float, points)), comment)
        old = stored(book, [student]).get((student, exercise, answer, current))
        if new == old:
            return False
        if old and seen not in (None, stamp(old)):
            raise MarkedMeanwhile(
                f"Yours is not saved: {Authors(book, student).name(student, old)} gave this answer "
                f"{sum(old.points):g} of {written.max_score:g} after you opened it. "
                "Read that mark, and save again only to replace it."
            )
        give(book, [student], new, written.max_score, by=by)
    return True


def give(
    book: ClassBook, students: Collection[str], new: Mark, max_score: float, *, by: str
) -> None:
    """Store a mark that `mark` has accepted, with a line in the trail for each student."""
    place = {"exercise": new.exercise, "answer": new.answer, "digest": new.digest}
    values = {**place, "points": list(new.points), "comment": new.comment}
    with book.database.transaction():
        rows = [{"student": row, **values} for row in book.students.lock(students).values()]
        book.database.upsert(tables.marks, rows, ["student", *place], keep=False)
        for student in students:
            book.audit.log(by, student, "mark", f"{_in_brief(new)} of {max_score:g}", new.comment)


def stored(
    book: ClassBook, students: Collection[str] | None = None
) -> dict[tuple[str, str, str, str], Mark]:
    """Every mark, whether it counts or not, by student, exercise, answer and digest."""
    query = sa.select(tables.students.c.key, tables.marks).select_from(tables.marks)
    rows = book.database.all(query.join(tables.students).where(book.students.among(students)))
    return {
        (key, exercise, answer, digest): Mark(exercise, answer, digest, tuple(points), comment)
        for key, _row, exercise, answer, digest, points, comment in rows
    }


def stamp(given: Mark | None) -> str:
    """What a form or a sheet carries, to say which mark its reader saw."""
    return stamp_of(given.points, given.comment) if given else UNMARKED


def stamp_of(points: Sequence[float], comment: str) -> str:
    return text_digest(" ".join([*(f"{each:.4f}" for each in points), ":", comment]))[:8]


class Authors:
    """Who gave the marks of a class or of one student, and when, as the audit trail has it."""

    def __init__(self, book: ClassBook, student: str | None = None) -> None:
        self._events = {
            (event.student, event.detail.rpartition(" of ")[0], event.reason): event
            for event in book.audit.events(student)
            if event.action == "mark"
        }

    def find(self, student: str, given: Mark | None) -> Event | None:
        """None also for a mark that was given before its student's row was merged."""
        return self._events.get((student, _in_brief(given), given.comment)) if given else None

    def name(self, student: str, given: Mark | None) -> str:
        event = self.find(student, given)
        return event.by if event else "a colleague"


def _in_brief(given: Mark) -> str:
    shares = " + ".join(f"{each:g}" for each in given.points)
    return f"{given.exercise}.{given.answer}: {shares}"


def _require_within(points: Sequence[float], limits: Sequence[float]) -> None:
    if len(points) != len(limits):
        raise GraderError(f"Give points for each of the {len(limits)} criteria.")
    for number, (given, limit) in enumerate(zip(points, limits), 1):
        if not 0 <= given <= limit + 1e-9:
            raise GraderError(
                f"The points of criterion {number} must be between 0 and {limit:g}, not {given:g}."
            )
