"""The marks that people give to written answers."""

from __future__ import annotations

from collections.abc import Sequence

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.book import ClassBook
from grader.errors import GraderError
from grader.workers.summary import text_digest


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
) -> bool:
    """Give points for each criterion. The mark follows this text through later attempts.

    `digest` is the `text_digest` of what the marker read, in case it has changed since.
    """
    with book.database.transaction():
        written = book.written(student).get((exercise, answer))
        if written is None:
            raise GraderError(f"No graded attempt has a written answer {exercise}.{answer}.")
        current = "" if written.status == "missing" else text_digest(written.content)
        if digest not in (None, current):
            raise GraderError("The student has changed this answer since. Read it again.")
        limits = [criterion.points for criterion in written.rubric] or [written.max_score]
        if len(points) != len(limits):
            raise GraderError(f"Give points for each of the {len(limits)} criteria.")
        for given, limit in zip(points, limits):
            if not 0 <= given <= limit + 1e-9:
                raise GraderError(
                    f"A criterion's points must be between 0 and {limit:g}, not {given:g}."
                )
        place: dict[str, object] = {"exercise": exercise, "answer": answer, "digest": current}
        values = {"points": [float(each) for each in points], "comment": comment}
        place["student"] = book.students.lock([student])[student]
        old = book.database.first(sa.select(tables.marks).filter_by(**place))
        changed = not old or [old.points, old.comment] != [*values.values()]
        if changed:
            book.database.upsert(tables.marks, [place | values], list(place), keep=False)
            shares = " + ".join(f"{each:g}" for each in points)
            detail = f"{exercise}.{answer}: {shares} of {written.max_score:g}"
            book.audit.log(by, student, "mark", detail, comment)
    return changed
