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


class Words(TypeDecorator[str]):
    """Text from anyone. PostgreSQL refuses NUL, and no database takes half a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


class Moment(TypeDecorator[datetime]):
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
    Column("key", Words, nullable=False, unique=True),
)
settings = Table(
    "settings",
    metadata,
    Column("class_id", ForeignKey("classes.id"), primary_key=True),
    Column("name", Words, primary_key=True),
    Column("value", Text, nullable=False),
)
students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id"), nullable=False),
    Column("key", Words, nullable=False),
    Column("name", Words, nullable=False),
    Column("student_id", Words, nullable=False),
    Column("email", Words, nullable=False),
    Column("group_name", Words, nullable=False),
    Column("ids", JSON, nullable=False),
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
    Column("key", Words, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("file", Words, nullable=False),
    Column("digest", ForeignKey("files.digest"), nullable=False),
    Column("submitted_at", Moment),
    Column("late", Boolean, nullable=False),
    Column("lang", Text, nullable=False),
    Column("draft", Boolean, nullable=False, server_default=false()),
    Column("added_at", Moment),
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
    Column("exercise", Words, primary_key=True),
    Column("answer", Words, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("points", JSON, nullable=False),
    Column("comment", Words, nullable=False),
)
overrides = Table(
    "overrides",
    metadata,
    _student(),
    Column("exercise", Words, primary_key=True),
    Column("score", Double),
    Column("max_score", Double, nullable=False),
    Column("reason", Words, nullable=False),
    Column("attempt", Words, nullable=False, server_default=""),
)
extensions = Table(
    "extensions",
    metadata,
    _student(),
    Column("deadline", Moment, nullable=False),
    Column("reason", Words, nullable=False),
)
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("class_id", ForeignKey("classes.id"), nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("actor", Words, nullable=False),
    Column("student_key", Words, nullable=False),
    Column("action", Text, nullable=False),
    Column("detail", Words, nullable=False),
    Column("reason", Words, nullable=False),
)
