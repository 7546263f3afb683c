"""The automatic result of each attempt of one class, and the jobs that make them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook.audit import AuditTrail
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Student
from grader.classroom.gradebook.settings import ClassSettings
from grader.classroom.gradebook.students import Students
from grader.classroom.gradebook.tables import attempts, files, results, students
from grader.result import Result
from grader.workers.records import Job, Outcome, grading_stamp, unpack

JOBS_READ_AT_ONCE = 16


class Results:
    def __init__(
        self, database: Database, settings: ClassSettings, enrolled: Students, audit: AuditTrail
    ) -> None:
        self._database = database
        self._settings = settings
        self._students = enrolled
        self._audit = audit

    def find(self, attempt_id: int) -> Result | None:
        """The staff result: `disclose` it before a student sees it."""
        query = sa.select(results.c.packed, attempts.c.decided)
        query = query.select_from(results.join(attempts).join(students))
        for row in self._database.all(
            query.where(self._students.among(), attempts.c.id == attempt_id)
        ):
            result = unpack(row.packed)
            return result.for_declared_id() if "as_declared" in row.decided else result
        return None

    def stale(self, fingerprint: str, secret: str) -> list[int]:
        """The attempts with no result, an error of ours, or a result from other inputs."""
        lang, ids = self._settings.outline.lang, self._question_ids(self._students.all())
        query = (
            sa.select(attempts.c.id, attempts.c.lang, results.c.stamp, results.c.status)
            .add_columns(students.c.key)
            .select_from(attempts.join(students).outerjoin(results))
            .where(self._students.among())
            .order_by(attempts.c.id)
        )
        return [
            row.id
            for row in self._database.all(query)
            if row.status == "error"
            or row.stamp != grading_stamp(fingerprint, secret, ids[row.key], row.lang or lang)
        ]

    def expire(self) -> None:
        """Make every result stale. Each stays until a new one replaces it."""
        mine = sa.select(attempts.c.id).join(students).where(self._students.among())
        self._database.run(results.update().where(results.c.attempt.in_(mine)).values(stamp=""))

    def jobs(self, attempt_ids: Sequence[int], fingerprint: str, secret: str) -> Iterator[Job]:
        outline = self._settings.outline
        query = (
            sa.select(attempts.c.id, attempts.c.file, attempts.c.lang, files.c.content)
            .add_columns(students.c.key)
            .select_from(attempts.join(students).join(files))
            .order_by(attempts.c.id)
        )
        for start in range(0, len(attempt_ids), JOBS_READ_AT_ONCE):
            wanted = attempts.c.id.in_(attempt_ids[start : start + JOBS_READ_AT_ONCE])
            # Adding zero keeps SQLite from walking the whole class to find a few attempts.
            in_class = students.c.class_id + 0 == self._students.class_id
            rows = self._database.all(query.where(wanted, in_class))
            ids = self._question_ids(self._students.all({row.key for row in rows}))
            for row in rows:
                yield Job(
                    file=row.file,
                    content=row.content,
                    assignment=outline.assignment,
                    exercises=tuple(part.id for part in outline.exercises),
                    student=ids[row.key][0],
                    aliases=tuple(ids[row.key][1:]),
                    secret=secret,
                    lang=row.lang or outline.lang,
                    fingerprint=fingerprint,
                    attempt=row.id,
                )

    def _question_ids(self, chosen: Sequence[Student]) -> dict[str, list[str]]:
        """For each student, the id that their work is marked for, or "", then its aliases.

        A group's work is marked alike for every member, under any member's id.
        """
        teams = defaultdict(list)
        if groups := {student.group for student in chosen} - {""}:
            query = sa.select(students.c.key).where(
                self._students.among(), students.c.group_name.in_(groups)
            )
            for member in self._students.all([row.key for row in self._database.all(query)]):
                teams[member.group].append(member)
        ids = {}
        for student in chosen:
            team = teams[student.group] or [student]
            # One member with no school id could have written any.
            first = min(member.student_id for member in team)
            ids[student.key] = [first, *(each for member in team for each in member.known_as)]
        return ids

    def record(self, finished: Iterable[tuple[Job, Outcome]]) -> None:
        """Store results, each in place of its attempt's last. A changed score is logged."""
        rows: dict[int, dict[str, Any]] = {
            job.attempt: {
                "attempt": job.attempt,
                "stamp": job.stamp,
                "status": outcome.summary.status,
                "score": outcome.summary.score,
                "summary": msgspec.json.encode(outcome.summary).decode(),
                "packed": outcome.packed,
            }
            for job, outcome in finished
        }
        earlier = (
            sa.select(results.c.attempt, results.c.status, results.c.score)
            .add_columns(students.c.key, attempts.c.rank)
            .select_from(results.join(attempts).join(students))
            .where(results.c.attempt.in_(rows))
            .with_for_update(of=results)
        )
        with self._database.transaction():
            for old in self._database.all(earlier):
                new = rows[old.attempt]
                before, after = (
                    _score_or_status(old.status, old.score),
                    _score_or_status(new["status"], new["score"]),
                )
                if before != after:
                    detail = f"attempt {old.rank}: {before} → {after}"
                    self._audit.log("grader", old.key, "regrade", detail)
            self._database.upsert(results, [*rows.values()], ["attempt"], keep=False)


def _score_or_status(status: str, score: float | None) -> str:
    return status if score is None else f"{score:g}"
