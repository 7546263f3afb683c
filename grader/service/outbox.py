"""The score that each student should have in the LMS, and how far it has got.

There is one row a student, so a newer score replaces an older one that is still waiting.
"""

from __future__ import annotations

import math
import secrets
import time
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any, Literal

import sqlalchemy as sa

from grader.classroom.gradebook import ClassBook, Grade
from grader.i18n import language, translator
from grader.service.lti.grades import Score
from grader.service.store import Store
from grader.service.tables import courses, deliveries, links

_ = translator(__file__)
State = Literal["waiting", "delivered", "superseded", "refused", "withdrawn"]
# Longer than the time-outs of one delivery's requests together.
LEASE_SECONDS = 300.0


@dataclass(frozen=True)
class Delivery:
    state: State
    given: float
    maximum: float
    detail: str
    tries: int


@dataclass(frozen=True)
class OutgoingScore:
    """A score on its way. `announced` is the last upload that the LMS had heard of before it."""

    class_id: int
    column: str
    score: Score
    stamp: float
    announced: int
    lease: str
    tries: int


class Outbox:
    def __init__(self, store: Store, holder: str) -> None:
        self._store = store
        self._holder = holder

    def refresh(self, book: ClassBook, student: str | None = None) -> None:
        """Queue the grades that changed. Call it in the `changing` block that changed them."""
        if not self._store.count(links, links.c.class_id == book.id):
            return
        query = sa.select(deliveries).where(_rows_of(book, student)).with_for_update()
        rows = {row.student: row for row in self._store.all(query)}
        for grade in book.grades() if student is None else [book.grade(student)]:
            key, wanted = grade.student.key, _wanted(grade.as_seen, book.settings.outline.lang)
            old = rows.get(key)
            if wanted is None:
                if old:  # A score without a value would clear the grade, so nothing is sent.
                    self._update(book.id, key, state="withdrawn", detail="")
            elif old is None:
                row = {"class_id": book.id, "student": key, **wanted, **_waiting(0)}
                self._store.run(deliveries.insert().values(row))
            elif old.state == "withdrawn" or any(getattr(old, n) != wanted[n] for n in wanted):
                self._update(book.id, key, **wanted, **_waiting(old.stamp))

    def resend(self, book: ClassBook, student: str | None = None) -> int:
        """One student's score or, with none, those that are refused, waiting or out of date."""
        states = ["waiting", "refused"] + ([] if student is None else ["delivered", "superseded"])
        query = sa.select(deliveries).where(_rows_of(book, student), deliveries.c.state.in_(states))
        with book.changing():
            self.refresh(book, student)  # An upgrade may have changed what a grade comes to.
            rows = self._store.all(query.with_for_update())
            for row in rows:
                self._update(book.id, row.student, **_waiting(row.stamp))
        return len(rows)

    def start_over(self, book: ClassBook) -> None:
        """Queue every score of a class that has its link again: the LMS may hold another's."""
        with book.changing():
            self._store.run(
                deliveries.update().filter_by(class_id=book.id).values(state="withdrawn")
            )
            self.refresh(book)

    def states(self, book: ClassBook, student: str | None = None) -> dict[str, Delivery]:
        rows = self._store.all(sa.select(deliveries).where(_rows_of(book, student)))
        return {r.student: Delivery(r.state, r.given, r.maximum, r.detail, r.tries) for r in rows}

    def length(self) -> int:
        has_column = sa.select(links.c.class_id).where(links.c.column_url != "")
        waiting = deliveries.c.state == "waiting"
        return self._store.count(deliveries, waiting, deliveries.c.class_id.in_(has_column))

    def take(self, platform: int) -> OutgoingScore | None:
        now, lease = time.time(), secrets.token_hex(8)
        due = (
            sa.select(deliveries, links.c.column_url)
            .join(links, links.c.class_id == deliveries.c.class_id)
            .join(courses)
            .where(courses.c.platform == platform, links.c.column_url != "")
            .where(deliveries.c.state == "waiting", deliveries.c.next_try <= now)
            .where(deliveries.c.leased_until <= now)
            .order_by(deliveries.c.next_try)
            .limit(1)
        )
        if not self._store.first(due):
            return None
        with self._store.transaction():
            row = self._store.first(due.with_for_update(of=deliveries, skip_locked=True))
            if row is None:
                return None
            # Counted as announced before it is sent: after a crash, nobody knows if it arrived.
            self._update(
                row.class_id,
                row.student,
                announced=max(row.upload, row.announced),
                tries=row.tries + 1,
                holder=self._holder,
                lease=lease,
                leased_until=now + LEASE_SECONDS,
            )
        score = _score(row)
        return OutgoingScore(
            row.class_id, row.column_url, score, row.stamp, row.announced, lease, row.tries + 1
        )

    def settle(
        self,
        outgoing: OutgoingScore,
        state: State,
        detail: str = "",
        *,
        arrived: bool,
        wait: float = 0,
    ) -> None:
        """`arrived` is false only when the LMS certainly did not act on the score."""
        held = deliveries.update().filter_by(
            class_id=outgoing.class_id, student=outgoing.score.user, lease=outgoing.lease
        )
        unchanged = held.filter_by(stamp=outgoing.stamp, state="waiting")
        undone = {} if arrived else {"announced": outgoing.announced}
        with self._store.transaction():
            self._store.run(
                unchanged.values(state=state, detail=detail, next_try=time.time() + wait)
            )
            self._store.run(held.values(lease="", leased_until=0, **undone))

    def recover(self) -> None:
        own = deliveries.update().filter_by(holder=self._holder).where(deliveries.c.lease != "")
        self._store.run(own.values(lease="", leased_until=0))

    def _update(self, class_id: int, student: str, /, **values: object) -> None:
        this = deliveries.update().filter_by(class_id=class_id, student=student)
        self._store.run(this.values(values))


def _rows_of(book: ClassBook, student: str | None) -> sa.ColumnElement[bool]:
    in_class = deliveries.c.class_id == book.id
    return in_class if student is None else in_class & (deliveries.c.student == student)


def _wanted(grade: Grade, lang: str) -> dict[str, object] | None:
    if grade.score is None or grade.max_score <= 0:
        return None
    attempt = grade.attempt if grade.summary and grade.summary.status == "graded" else None
    with language(attempt.lang if attempt else lang):
        reasons = {
            _(
                "These are your points so far: your written answers are not marked yet."
            ): grade.unreviewed,
            _(
                "Your changed answers will count here once your instructor publishes."
            ): grade.awaits_publishing,
        }
    return {
        "given": grade.score,
        "maximum": grade.max_score,
        "comment": " ".join(text for text, applies in reasons.items() if applies),
        "upload": attempt.rank if attempt else 0,
        "submitted_at": attempt.submitted_at if attempt else None,
    }


def _waiting(previous_stamp: float) -> dict[str, object]:
    """Moodle compares whole seconds, so each score is stamped in a later one than the last.

    It waits for that second to come. Every retry carries the same stamp.
    """
    stamp = max(round(time.time(), 3), math.floor(previous_stamp) + 1)
    return {"state": "waiting", "stamp": stamp, "next_try": stamp, "tries": 0, "detail": ""}


def _score(row: Any) -> Score:
    is_new = row.upload > row.announced
    stamp = datetime.fromtimestamp(row.stamp, timezone.utc)
    # Canvas adds a comment each time it gets one.
    comment = row.comment if is_new else ""
    return Score(row.student, row.given, row.maximum, stamp, row.submitted_at, is_new, comment)
