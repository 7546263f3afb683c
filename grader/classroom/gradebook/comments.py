"""The bank of reusable comments that a class's markers share."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.audit import AuditTrail
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.students import Students
from grader.errors import GraderError

LARGEST_BANK = 500


@dataclass(frozen=True)
class BankEntry:
    """`key` follows from the text, so an edit of a text that has since changed finds nothing."""

    key: str
    text: str
    uses: int


class Bank:
    """A comment takes a copy of an entry's text, so no change here reaches a student."""

    def __init__(self, database: Database, students: Students, audit: AuditTrail) -> None:
        self._database = database
        self._students = students
        self._audit = audit
        self._in_class = tables.comment_bank.c.class_id == students.class_id

    def all(self) -> list[BankEntry]:
        """The most used first. A use is a mark or a line's comment that holds the text."""
        with self._database.reading():
            rows = self._database.all(sa.select(tables.comment_bank).where(self._in_class))
            given = self._given() if rows else []
        entries = [
            BankEntry(row.key, row.text, sum(count for text, count in given if row.text in text))
            for row in rows
        ]
        return sorted(entries, key=lambda each: (-each.uses, each.text.casefold()))

    def add(self, text: str, *, by: str) -> bool:
        """False if the bank already has this text."""
        with self._database.transaction():
            if is_new := self._insert(text):
                if self._database.count(tables.comment_bank, self._in_class) > LARGEST_BANK:
                    raise GraderError(f"The bank holds {LARGEST_BANK} comments. Remove one first.")
                self._audit.log(by, "", "comment bank", "added", text)
        return is_new

    def edit(self, key: str, text: str, *, by: str) -> None:
        if key_of(text) == key:
            return
        with self._database.transaction():
            old = self._delete(key)
            self._insert(text)
            self._audit.log(by, "", "comment bank", f"changed from “{old}”", text)

    def remove(self, key: str, *, by: str) -> None:
        with self._database.transaction():
            self._audit.log(by, "", "comment bank", "removed", self._delete(key))

    def _insert(self, text: str) -> bool:
        if not text.strip():
            raise GraderError("Write the comment first.")
        table, key = tables.comment_bank, key_of(text)
        is_new = not self._database.count(table, self._in_class, table.c.key == key)
        row = {"class_id": self._students.class_id, "key": key, "text": text.strip()}
        self._database.upsert(table, [row], ["class_id", "key"], keep=True)
        return is_new

    def _delete(self, key: str) -> str:
        table = tables.comment_bank
        this = self._in_class & (table.c.key == sa.literal(key, tables.SafeText))
        row = self._database.first(sa.select(table.c.text).where(this).with_for_update())
        if row is None:
            raise GraderError("This comment has since been changed or removed. Look at the bank.")
        self._database.run(table.delete().where(this))
        return str(row.text)

    def _given(self) -> list[tuple[str, int]]:
        return [
            (text, count)
            for column in (tables.marks.c.comment, tables.comments.c.text)
            for text, count in self._database.all(
                sa.select(column, sa.func.count())
                .join(tables.students)
                .where(self._students.among())
                .group_by(column)
            )
        ]


def key_of(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:16]
