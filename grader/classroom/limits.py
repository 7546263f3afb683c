"""How many attempts a student has, where staff limit them."""

from __future__ import annotations

import msgspec

from grader.classroom.gradebook import Attempt, ClassBook
from grader.classroom.gradebook.holds import doubts_about_the_file


class Limits(msgspec.Struct, frozen=True):
    """What the instructor set. `extra` holds the attempts granted to single students."""

    attempts: int | None = None
    uploads_per_hour: int = 30
    closes_at_deadline: bool = False
    extra: dict[str, int] = {}


def limits_of(book: ClassBook) -> Limits:
    return book.settings.recall("limits", Limits) or Limits()


def uses_an_attempt(attempt: Attempt) -> bool:
    """An upload is free if the grader failed on it, or if its file is unreadable or in doubt."""
    return attempt.summary is None or (attempt.is_graded and not doubts_about_the_file(attempt))
