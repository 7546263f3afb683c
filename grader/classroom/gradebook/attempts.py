"""The files that one class handed in, each student's in order."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Attempt, Upload
from grader.classroom.gradebook.students import Students
from grader.classroom.gradebook.tables import attempts, files, results, students
from grader.workers.summary import Summary

_SUMMARY = msgspec.json.Decoder(Summary)
_ATTEMPTS = (
    sa.select(attempts, students.c.key.label("student_key"), results.c.stamp, results.c.summary)
    .select_from(attempts.join(students).outerjoin(results))
    .order_by(attempts.c.student, attempts.c.rank)
)


class Attempts:
    def __init__(self, database: Database, enrolled: Students) -> None:
        self._database = database
        self._students = enrolled

    def add(self, upload: Upload) -> Attempt:
        """Store an enrolled student's upload as their latest attempt, unless it is known."""
        with self._database.transaction():
            [key] = self.add_all([upload])
            return next(each for each in self.all([upload.student]) if each.key == key)

    def add_all(self, uploads: Sequence[Upload]) -> list[str]:
        """Store several uploads as `add` does, and return each one's key."""
        keys, contents, rows = [], {}, []
        with self._database.transaction():
            owners = self._students.lock({upload.student for upload in uploads})
            query = sa.select(attempts.c.student, attempts.c.key, attempts.c.rank)
            earlier = self._database.all(query.where(attempts.c.student.in_(owners.values())))
            known = {(row.student, row.key) for row in earlier}
            ranks = {row.student: row.rank for row in sorted(earlier, key=lambda row: row.rank)}
            for upload in uploads:
                owner, digest = owners[upload.student], hashlib.sha256(upload.content).hexdigest()
                keys.append(upload.key or _content_key(upload, digest))
                if (owner, keys[-1]) in known:
                    continue
                known.add((owner, keys[-1]))
                ranks[owner] = ranks.get(owner, 0) + 1
                contents[digest] = {"digest": digest, "content": upload.content}
                rows.append(
                    {
                        "student": owner,
                        "key": keys[-1],
                        "rank": ranks[owner],
                        "file": upload.file,
                        "digest": digest,
                        "submitted_at": upload.submitted_at,
                        "late": upload.late,
                        "lang": upload.lang,
                        "added_at": upload.added_at,
                    }
                )
            self._database.upsert(files, [*contents.values()], ["digest"], keep=True)
            self._database.upsert(attempts, rows, ["student", "key"], keep=True)
        return keys

    def put_last(self, order: Mapping[str, Sequence[str]]) -> None:
        """For each student, make the attempts with these keys the latest, in this order."""
        with self._database.transaction() as connection:
            by_student: dict[str, dict[str, Attempt]] = {student: {} for student in order}
            for attempt in self.all(order.keys()):
                by_student[attempt.student][attempt.key] = attempt
            for student, own in by_student.items():
                last = list(dict.fromkeys(order[student]))
                for rank, key in enumerate([each for each in own if each not in last] + last, 1):
                    if own[key].rank != rank:
                        this = attempts.c.id == own[key].id
                        connection.execute(attempts.update().where(this).values(rank=rank))

    def amend(self, attempt: Attempt, **values: object) -> None:
        """Correct what is known about an attempt."""
        self._database.run(attempts.update().where(attempts.c.id == attempt.id).values(values))

    def all(self, student_keys: Collection[str] | None = None) -> list[Attempt]:
        """Each student's attempts, oldest first."""
        return [
            _attempt(row)
            for row in self._database.all(_ATTEMPTS.where(self._students.among(student_keys)))
        ]

    def find(self, attempt_id: int) -> Attempt | None:
        rows = self._database.all(
            _ATTEMPTS.where(self._students.among(), attempts.c.id == attempt_id)
        )
        return _attempt(rows[0]) if rows else None

    def content(self, attempt_id: int) -> bytes | None:
        return self.contents([attempt_id]).get(attempt_id)

    def contents(self, attempt_ids: Collection[int]) -> dict[int, bytes]:
        query = sa.select(attempts.c.id, files.c.content)
        query = query.select_from(files.join(attempts).join(students))
        query = query.where(self._students.among(), attempts.c.id.in_(attempt_ids))
        return {row.id: row.content for row in self._database.all(query)}


def _content_key(upload: Upload, digest: str) -> str:
    return hashlib.sha256(
        ascii([upload.file, digest, f"{upload.submitted_at}"]).encode()
    ).hexdigest()[:32]


def _attempt(row: Any) -> Attempt:
    summary = _SUMMARY.decode(row.summary) if row.summary else None
    if summary and summary.as_declared and "as_declared" in row.decided:
        summary = summary.as_declared
    return Attempt(
        row.id,
        row.student_key,
        row.key,
        row.rank,
        row.file,
        row.digest,
        row.submitted_at,
        row.late,
        row.lang,
        row.stamp or "",
        summary,
        row.draft,
        row.added_at,
        tuple(row.decided),
    )
