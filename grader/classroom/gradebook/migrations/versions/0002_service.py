"""The service's platforms, courses, visits, queue, outbox and API tokens."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "service_platforms",
        _id(),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "issuer", "client_id", "auth_url", "token_url", "jwks_url"),
        *_required(sa.Text, "token_audience"),
        *_required(sa.JSON, "deployments"),
        *_required(sa.Boolean, "enabled"),
        sa.UniqueConstraint("issuer", "client_id"),
    )
    op.create_table(
        "service_nonces",
        sa.Column("nonce", sa.Text, primary_key=True),
        *_required(sa.Double, "expires"),
    )
    op.create_table(
        "service_courses",
        _id(),
        _points_at("platform", "service_platforms", nullable=False),
        *_required(sa.Text, "deployment", "context", "title", "roster_url"),
        sa.UniqueConstraint("platform", "deployment", "context"),
    )
    op.create_table(
        "service_members",
        _id(),
        _points_at("course", "service_courses", nullable=False),
        *_required(sa.Text, "sub", "role", "name", "email", "student_id"),
        sa.UniqueConstraint("course", "sub"),
        sa.UniqueConstraint("course", "student_id"),
    )
    op.create_table(
        "service_links",
        _id(),
        _points_at("course", "service_courses", nullable=False),
        _points_at("class_id", "classes", unique=True),
        *_required(sa.Text, "resource", "title", "column_url", "columns_url"),
        sa.UniqueConstraint("course", "resource"),
    )
    op.create_table(
        "service_visits",
        sa.Column("digest", sa.Text, primary_key=True),
        _points_at("member", "service_members", nullable=False),
        _points_at("link", "service_links"),
        *_required(sa.Text, "role", "lang", "proof", "linking"),
        *_required(sa.Double, "expires"),
    )
    op.create_table(
        "service_queue",
        _points_at("attempt", "attempts", primary_key=True, autoincrement=False),
        _points_at("class_id", "classes", nullable=False),
        *_required(sa.Boolean, "is_regrade"),
        *_lease(),
    )
    op.create_index("service_queue_order", "service_queue", ["is_regrade", "attempt"])
    op.create_table(
        "service_deliveries",
        _points_at("class_id", "classes", primary_key=True),
        sa.Column("student", sa.Text, primary_key=True),
        *_required(sa.Double, "given", "maximum", "stamp", "next_try"),
        *_required(sa.Text, "comment", "state", "detail"),
        sa.Column("submitted_at", sa.Text),
        *_required(sa.Integer, "upload", "announced"),
        *_lease(),
    )
    op.create_index("service_deliveries_due", "service_deliveries", ["state", "next_try"])
    op.create_table(
        "service_tokens",
        sa.Column("digest", sa.Text, primary_key=True),
        *_required(sa.Text, "client"),
        *_required(sa.Boolean, "is_staff"),
        *_required(sa.Double, "created"),
    )
    op.create_table(
        "service_submissions",
        sa.Column("id", sa.Text, primary_key=True),
        *_required(sa.Text, "client", "request"),
        _points_at("class_id", "classes", nullable=False),
        _points_at("attempt", "attempts", nullable=False),
    )


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _points_at(name: str, table: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.id"), **options)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _lease() -> list[sa.Column[Any]]:
    return [
        *_required(sa.Integer, "tries"),
        *_required(sa.Text, "holder", "lease"),
        *_required(sa.Double, "leased_until"),
    ]
