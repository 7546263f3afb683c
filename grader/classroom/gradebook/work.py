"""One class's attempts, and their automatic results."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook.records import Attempt, Student, Upload
from grader.classroom.gradebook.store import ClassStore
from grader.classroom.gradebook.tables import attempts, files, results, students
from grader.result import Result
from grader.workers.records import Job, Outcome, grading_stamp, unpack
from grader.workers.summary import Summary

JOBS_READ_AT_ONCE = 16
_SUMMARY = msgspec.json.Decoder(Summary)
_ATTEMPTS = (
    sa.select(attempts, students.c.key.label("student_key"), results.c.stamp, results.c.summary)
    .select_from(attempts.join(students).outerjoin(results))
    .order_by(attempts.c.student, attempts.c.rank)
)


class ClassWork(ClassStore):
    def add_attempt(self, upload: Upload) -> Attempt:
        """Store an enrolled student's upload as their latest attempt, unless it is known."""
        with self.database.transaction():
            [key] = self.add_attempts([upload])
            return next(each for each in self.attempts([upload.student]) if each.key == key)

    def add_attempts(self, uploads: Sequence[Upload]) -> list[str]:
        """Returns each upload's key."""
        keys, contents, rows = [], {}, []
        with self.database.transaction():
            owners = self._lock({upload.student for upload in uploads})
            query = sa.select(attempts.c.student, attempts.c.key, attempts.c.rank)
            earlier = self._rows(query.where(attempts.c.student.in_(owners.values())))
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
            self.database.upsert(files, [*contents.values()], ["digest"], keep=True)
            self.database.upsert(attempts, rows, ["student", "key"], keep=True)
        return keys

    def put_last(self, order: Mapping[str, Sequence[str]]) -> None:
        """For each student, make the attempts with these keys the latest, in this order."""
        with self.database.transaction() as connection:
            by_student: dict[str, dict[str, Attempt]] = {student: {} for student in order}
            for attempt in self.attempts(order.keys()):
                by_student[attempt.student][attempt.key] = attempt
            for student, own in by_student.items():
                last = list(dict.fromkeys(order[student]))
                for rank, key in enumerate([each for each in own if each not in last] + last, 1):
                    if own[key].rank != rank:
                        this = attempts.c.id == own[key].id
                        connection.execute(attempts.update().where(this).values(rank=rank))

    def attempts(self, student_keys: Collection[str] | None = None) -> list[Attempt]:
        """Each student's attempts, oldest first."""
        return [_attempt(row) for row in self._rows(_ATTEMPTS.where(self._among(student_keys)))]

    def attempt(self, attempt_id: int) -> Attempt | None:
        rows = self._rows(_ATTEMPTS.where(self._mine, attempts.c.id == attempt_id))
        return _attempt(rows[0]) if rows else None

    def content(self, attempt_id: int) -> bytes | None:
        query = sa.select(files.c.content).select_from(files.join(attempts).join(students))
        rows = self._rows(query.where(self._mine, attempts.c.id == attempt_id))
        return rows[0].content if rows else None

    def result(self, attempt_id: int) -> Result | None:
        """The staff result: `disclose` it before a student sees it."""
        query = sa.select(results.c.packed, attempts.c.decided)
        query = query.select_from(results.join(attempts).join(students))
        for row in self._rows(query.where(self._mine, attempts.c.id == attempt_id)):
            result = unpack(row.packed)
            return result.for_declared_id() if "as_declared" in row.decided else result
        return None

    def stale(self, fingerprint: str, secret: str) -> list[int]:
        """The attempts with no result, a fault of ours, or a result from other inputs."""
        lang, ids = self.outline.lang, self._question_ids(self.students())
        query = (
            sa.select(attempts.c.id, attempts.c.lang, results.c.stamp, results.c.status)
            .add_columns(students.c.key)
            .select_from(attempts.join(students).outerjoin(results))
            .where(self._mine)
            .order_by(attempts.c.id)
        )
        return [
            row.id
            for row in self._rows(query)
            if row.status == "error"
            or row.stamp != grading_stamp(fingerprint, secret, ids[row.key], row.lang or lang)
        ]

    def expire(self) -> None:
        """Make every result stale. Each stays until a new one replaces it."""
        mine = sa.select(attempts.c.id).join(students).where(self._mine)
        with self.database.transaction() as connection:
            connection.execute(results.update().where(results.c.attempt.in_(mine)).values(stamp=""))

    def jobs(self, attempt_ids: Sequence[int], fingerprint: str, secret: str) -> Iterator[Job]:
        outline = self.outline
        query = (
            sa.select(attempts.c.id, attempts.c.file, attempts.c.lang, files.c.content)
            .add_columns(students.c.key)
            .select_from(attempts.join(students).join(files))
            .order_by(attempts.c.id)
        )
        for start in range(0, len(attempt_ids), JOBS_READ_AT_ONCE):
            wanted = attempts.c.id.in_(attempt_ids[start : start + JOBS_READ_AT_ONCE])
            # Adding zero keeps SQLite from walking the whole class to find a few attempts.
            rows = self._rows(query.where(wanted, students.c.class_id + 0 == self.id))
            ids = self._question_ids(self.students({row.key for row in rows}))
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
            query = sa.select(students.c.key).where(self._mine, students.c.group_name.in_(groups))
            for member in self.students([row.key for row in self._rows(query)]):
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
        with self.database.transaction():
            for old in self._rows(earlier):
                new = rows[old.attempt]
                before, after = _said(old.status, old.score), _said(new["status"], new["score"])
                if before != after:
                    detail = f"attempt {old.rank}: {before} → {after}"
                    self.log("grader", old.key, "regrade", detail)
            self.database.upsert(results, [*rows.values()], ["attempt"], keep=False)


def _said(status: str, score: float | None) -> str:
    return status if score is None else f"{score:g}"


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
