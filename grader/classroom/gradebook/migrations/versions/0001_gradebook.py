"""Classes, attempts, results, and what people decide about them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("classes", _id(), sa.Column("key", sa.Text, nullable=False, unique=True))
    op.create_table(
        "settings",
        sa.Column("class_id", sa.Integer, sa.ForeignKey("classes.id"), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        *_texts("value"),
    )
    op.create_table(
        "students",
        _id(),
        sa.Column("class_id", sa.Integer, sa.ForeignKey("classes.id"), nullable=False),
        *_texts("key", "name", "student_id", "email", "group_name"),
        sa.Column("ids", sa.JSON, nullable=False),
        sa.UniqueConstraint("class_id", "key"),
    )
    op.create_table(
        "files",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "attempts",
        _id(),
        sa.Column("student", sa.Integer, sa.ForeignKey("students.id"), nullable=False),
        *_texts("key", "file", "lang"),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, sa.ForeignKey("files.digest"), nullable=False),
        sa.Column("submitted_at", sa.Text),
        sa.Column("late", sa.Boolean, nullable=False),
        sa.UniqueConstraint("student", "key"),
    )
    op.create_table(
        "results",
        sa.Column("attempt", sa.Integer, sa.ForeignKey("attempts.id"), primary_key=True),
        *_texts("stamp", "status"),
        sa.Column("score", sa.Double),
        *_texts("summary"),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "marks",
        _student(),
        sa.Column("exercise", sa.Text, primary_key=True),
        sa.Column("answer", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("points", sa.JSON, nullable=False),
        *_texts("comment"),
    )
    op.create_table(
        "overrides",
        _student(),
        sa.Column("exercise", sa.Text, primary_key=True),
        sa.Column("score", sa.Double),
        sa.Column("max_score", sa.Double, nullable=False),
        *_texts("reason"),
    )
    op.create_table("extensions", _student(), *_texts("deadline", "reason"))
    op.create_table(
        "audit",
        _id(),
        sa.Column("class_id", sa.Integer, sa.ForeignKey("classes.id"), nullable=False, index=True),
        *_texts("at", "actor", "student_key", "action", "detail", "reason"),
    )


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _student() -> sa.Column[int]:
    return sa.Column("student", sa.Integer, sa.ForeignKey("students.id"), primary_key=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]
