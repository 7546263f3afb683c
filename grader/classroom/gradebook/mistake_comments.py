"""One comment for all who make a named mistake. Who they are is worked out each time it is read."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from grader.classroom.gradebook.audit import AuditTrail
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Attempt
from grader.classroom.gradebook.tables import mistake_comments

# The ids of an exercise and of one of its mistakes.
Mistake = tuple[str, str]


@dataclass(frozen=True)
class MistakeComment:
    """The mistake's `title` is kept for the time when no result names it any more."""

    title: str
    text: str
    actor: str


class MistakeComments:
    def __init__(self, database: Database, class_id: int, audit: AuditTrail) -> None:
        self._database = database
        self._class_id = class_id
        self._audit = audit

    def all(self) -> dict[Mistake, MistakeComment]:
        query = sa.select(mistake_comments).filter_by(class_id=self._class_id)
        return {
            (row.exercise, row.mistake): MistakeComment(row.title, row.text, row.actor)
            for row in self._database.all(query)
        }

    def save(self, mistake: Mistake, title: str, text: str, *, by: str) -> bool:
        """An empty text removes the comment. Returns whether anything changed."""
        place = {"class_id": self._class_id, "exercise": mistake[0], "mistake": mistake[1]}
        with self._database.transaction():
            old = self.all().get(mistake)
            if text == (old.text if old else ""):
                return False
            if text:
                row = place | asdict(MistakeComment(title, text, by))
                self._database.upsert(mistake_comments, [row], list(place), keep=False)
            else:
                self._database.run(mistake_comments.delete().filter_by(**place))
            what = "added" if not old else "changed" if text else "deleted"
            detail = f"{mistake[0]}, all who share “{title}”: {what}"
            self._audit.log(by, "", "comment", detail, old.text if old and not text else text)
        return True


def mistakes_in(attempt: Attempt) -> list[Mistake]:
    exercises = attempt.summary.exercises if attempt.summary else ()
    return [(exercise.id, name) for exercise in exercises for name in exercise.mistakes]


def texts_for(
    attempts: Iterable[Attempt], comments: Mapping[Mistake, MistakeComment]
) -> dict[Mistake, str]:
    made = (mistake for attempt in attempts for mistake in mistakes_in(attempt))
    return {mistake: comments[mistake].text for mistake in made if mistake in comments}
