"""Students' sections, markers' comments, and regrade requests."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.add_column("students", sa.Column("section", sa.Text, nullable=False, server_default=""))

    op.create_table(
        "comments",
        sa.Column("student", sa.Integer, sa.ForeignKey("students.id"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("cell", sa.Integer),
        sa.Column("line", sa.Integer, nullable=False),
        *_texts("attempt", "file", "source", "text", "actor", "at"),
    )

    op.create_table(
        "comment_bank",
        sa.Column("class_id", sa.Integer, sa.ForeignKey("classes.id"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        *_texts("text"),
    )

    op.create_table(
        "mistake_comments",
        sa.Column("class_id", sa.Integer, sa.ForeignKey("classes.id"), primary_key=True),
        sa.Column("exercise", sa.Text, primary_key=True),
        sa.Column("mistake", sa.Text, primary_key=True),
        *_texts("title", "text", "actor"),
    )

    op.create_table(
        "regrade_requests",
        sa.Column("student", sa.Integer, sa.ForeignKey("students.id"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("answered_at", sa.Text),
        *_texts("attempt", "exercise", "question", "asked_at", "answer", "actor"),
    )
