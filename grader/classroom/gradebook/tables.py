"""The schema as the newest migration leaves it."""

from __future__ import annotations

from datetime import datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)


class SafeText(TypeDecorator[str]):
    """Text from anyone. PostgreSQL refuses NUL, and no database takes half a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


class IsoTime(TypeDecorator[datetime]):
    """ISO 8601 text, which keeps a time's offset, or its lack of one, on every database."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        return value.isoformat() if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return datetime.fromisoformat(value) if value else None


def _student() -> Column[int]:
    return Column("student", ForeignKey("students.id"), primary_key=True)


metadata = MetaData()

classes = Table(
    "classes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", SafeText, nullable=False, unique=True),
)
settings = Table(
    "settings",
    metadata,
    Column("class_id", ForeignKey("classes.id"), primary_key=True),
    Column("name", SafeText, primary_key=True),
    Column("value", Text, nullable=False),
)
students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id"), nullable=False),
    Column("key", SafeText, nullable=False),
    Column("name", SafeText, nullable=False),
    Column("student_id", SafeText, nullable=False),
    Column("email", SafeText, nullable=False),
    Column("group_name", SafeText, nullable=False),
    Column("ids", JSON, nullable=False),
    Column("section", SafeText, nullable=False, server_default=""),
    UniqueConstraint("class_id", "key"),
)
files = Table(
    "files",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("student", ForeignKey("students.id"), nullable=False),
    Column("key", SafeText, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("file", SafeText, nullable=False),
    Column("digest", ForeignKey("files.digest"), nullable=False),
    Column("submitted_at", IsoTime),
    Column("late", Boolean, nullable=False),
    Column("lang", Text, nullable=False),
    Column("draft", Boolean, nullable=False, server_default=false()),
    Column("added_at", IsoTime),
    Column("decided", JSON, nullable=False, server_default="[]"),
    UniqueConstraint("student", "key"),
)
results = Table(
    "results",
    metadata,
    Column("attempt", ForeignKey("attempts.id"), primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("score", Double),
    Column("summary", Text, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)
marks = Table(
    "marks",
    metadata,
    _student(),
    Column("exercise", SafeText, primary_key=True),
    Column("answer", SafeText, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("points", JSON, nullable=False),
    Column("comment", SafeText, nullable=False),
)
overrides = Table(
    "overrides",
    metadata,
    _student(),
    Column("exercise", SafeText, primary_key=True),
    Column("score", Double),
    Column("max_score", Double, nullable=False),
    Column("reason", SafeText, nullable=False),
    Column("attempt", SafeText, nullable=False, server_default=""),
)
extensions = Table(
    "extensions",
    metadata,
    _student(),
    Column("deadline", IsoTime, nullable=False),
    Column("reason", SafeText, nullable=False),
)
comments = Table(
    "comments",
    metadata,
    _student(),
    Column("key", Text, primary_key=True),
    Column("attempt", SafeText, nullable=False),
    Column("file", SafeText, nullable=False),
    Column("cell", Integer),
    Column("line", Integer, nullable=False),
    Column("source", SafeText, nullable=False),
    Column("text", SafeText, nullable=False),
    Column("actor", SafeText, nullable=False),
    Column("at", IsoTime, nullable=False),
)
comment_bank = Table(
    "comment_bank",
    metadata,
    Column("class_id", ForeignKey("classes.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("text", SafeText, nullable=False),
)
mistake_comments = Table(
    "mistake_comments",
    metadata,
    Column("class_id", ForeignKey("classes.id"), primary_key=True),
    Column("exercise", SafeText, primary_key=True),
    Column("mistake", SafeText, primary_key=True),
    Column("title", SafeText, nullable=False),
    Column("text", SafeText, nullable=False),
    Column("actor", SafeText, nullable=False),
)
regrade_requests = Table(
    "regrade_requests",
    metadata,
    _student(),
    Column("key", Text, primary_key=True),
    Column("attempt", SafeText, nullable=False),
    Column("exercise", SafeText, nullable=False),
    Column("question", SafeText, nullable=False),
    Column("asked_at", IsoTime, nullable=False),
    Column("answer", SafeText, nullable=False),
    Column("actor", SafeText, nullable=False),
    Column("answered_at", IsoTime),
)
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id"), nullable=False, index=True),
    Column("at", IsoTime, nullable=False),
    Column("actor", SafeText, nullable=False),
    Column("student_key", SafeText, nullable=False),
    Column("action", Text, nullable=False),
    Column("detail", SafeText, nullable=False),
    Column("reason", SafeText, nullable=False),
)
