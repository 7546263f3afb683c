"""One class's audit trail: who changed what, when and why."""

from __future__ import annotations

from datetime import datetime, timezone

import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Event


class AuditTrail:
    def __init__(self, database: Database, class_id: int) -> None:
        self._database = database
        self._class_id = class_id

    def events(self, student: str | None = None) -> list[Event]:
        table = tables.audit
        query = sa.select(table).where(table.c.class_id == self._class_id).order_by(table.c.id)
        if student is not None:
            query = query.where(table.c.student_key == student)
        return [
            Event(row.at, row.actor, row.student_key, row.action, row.detail, row.reason)
            for row in self._database.all(query)
        ]

    def count(self) -> int:
        return self._database.count(tables.audit, tables.audit.c.class_id == self._class_id)

    def log(self, by: str, student: str, action: str, detail: str, reason: str = "") -> None:
        row = {
            "class_id": self._class_id,
            "at": datetime.now(timezone.utc),
            "actor": by,
            "student_key": student,
            "action": action,
            "detail": detail,
            "reason": reason,
        }
        self._database.run(tables.audit.insert().values(row))
