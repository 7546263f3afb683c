"""What holds an attempt, the attempt behind an override, and each outline's written points."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    draft = sa.Column("draft", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("attempts", draft)
    op.add_column("attempts", sa.Column("added_at", sa.Text))
    op.add_column("attempts", sa.Column("decided", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("overrides", sa.Column("attempt", sa.Text, nullable=False, server_default=""))
    # Taken as made on the latest attempt, an override goes on giving the grade that it gave.
    op.execute(
        "UPDATE overrides SET attempt = COALESCE((SELECT key FROM attempts"
        " WHERE attempts.student = overrides.student ORDER BY rank DESC LIMIT 1), '')"
    )
    # Null stands for the secret that was not stored: the variable's, or course.json's as it stands.
    op.execute(
        "INSERT INTO settings (class_id, name, value) SELECT id, 'secret', 'null' FROM classes"
    )
    _add_written_points(op.get_bind())


def _add_written_points(connection: sa.Connection) -> None:
    outlines = sa.text("SELECT class_id, value FROM settings WHERE name = 'outline'")
    newest = sa.text(
        "SELECT summary FROM results JOIN attempts ON attempts.id = results.attempt"
        " JOIN students ON students.id = attempts.student"
        " WHERE class_id = :id AND status = 'graded' ORDER BY attempts.id DESC LIMIT 1"
    )
    update = sa.text("UPDATE settings SET value = :value WHERE class_id = :id AND name = 'outline'")
    for class_id, value in connection.execute(outlines).all():
        outline, summary = json.loads(value), connection.scalar(newest, {"id": class_id})
        exercises = json.loads(summary).get("exercises", []) if summary else []
        written = {each[0]: sum(answer[2] for answer in each[6]) for each in exercises}
        for part in outline["exercises"]:
            part["written"] = written.get(part["id"], 0)
        connection.execute(update, {"id": class_id, "value": json.dumps(outline)})
