"""The service's tables, beside the gradebook's. Times are seconds since the epoch."""

from __future__ import annotations

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from grader.classroom.gradebook.tables import IsoTime, SafeText, metadata


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _lease() -> list[Column[Any]]:
    """Whoever holds a row works on it alone, until the lease runs out."""
    return [
        Column("tries", Integer, nullable=False, default=0),
        Column("holder", SafeText, nullable=False, default=""),
        Column("lease", Text, nullable=False, default=""),
        Column("leased_until", Double, nullable=False, default=0),
    ]


platforms = Table(
    "service_platforms",
    metadata,
    _id(),
    Column("name", SafeText, nullable=False, unique=True),
    *_required(
        SafeText, "issuer", "client_id", "auth_url", "token_url", "jwks_url", "token_audience"
    ),
    Column("deployments", JSON, nullable=False),
    Column("enabled", Boolean, nullable=False),
    UniqueConstraint("issuer", "client_id"),
)
nonces = Table(
    "service_nonces",
    metadata,
    Column("nonce", Text, primary_key=True),
    Column("expires", Double, nullable=False),
)
courses = Table(
    "service_courses",
    metadata,
    _id(),
    Column("platform", ForeignKey("service_platforms.id"), nullable=False),
    *_required(SafeText, "deployment", "context", "title"),
    Column("roster_url", SafeText, nullable=False, default=""),
    UniqueConstraint("platform", "deployment", "context"),
)
members = Table(
    "service_members",
    metadata,
    _id(),
    Column("course", ForeignKey("service_courses.id"), nullable=False),
    *_required(SafeText, "sub", "role", "name", "email", "student_id"),
    UniqueConstraint("course", "sub"),
    UniqueConstraint("course", "student_id"),
)
links = Table(
    "service_links",
    metadata,
    _id(),
    Column("course", ForeignKey("service_courses.id"), nullable=False),
    *_required(SafeText, "resource", "title"),
    Column("class_id", ForeignKey("classes.id"), unique=True),
    Column("column_url", SafeText, nullable=False, default=""),
    Column("columns_url", SafeText, nullable=False, default=""),
    UniqueConstraint("course", "resource"),
)
visits = Table(
    "service_visits",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("member", ForeignKey("service_members.id"), nullable=False),
    Column("link", ForeignKey("service_links.id")),
    *_required(Text, "role", "lang", "proof", "linking"),
    Column("expires", Double, nullable=False),
)
queue = Table(
    "service_queue",
    metadata,
    Column("attempt", ForeignKey("attempts.id"), primary_key=True),
    Column("class_id", ForeignKey("classes.id"), nullable=False),
    Column("is_regrade", Boolean, nullable=False),
    *_lease(),
    Index("service_queue_order", "is_regrade", "attempt"),
)
deliveries = Table(
    "service_deliveries",
    metadata,
    Column("class_id", ForeignKey("classes.id"), primary_key=True),
    Column("student", SafeText, primary_key=True),
    *_required(Double, "given", "maximum", "stamp", "next_try"),
    *_required(SafeText, "comment", "state", "detail"),
    Column("submitted_at", IsoTime),
    Column("upload", Integer, nullable=False),
    Column("announced", Integer, nullable=False, default=0),
    *_lease(),
    Index("service_deliveries_due", "state", "next_try"),
)
tokens = Table(
    "service_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("client", SafeText, nullable=False),
    Column("is_staff", Boolean, nullable=False),
    Column("created", Double, nullable=False),
)
submissions = Table(
    "service_submissions",
    metadata,
    Column("id", Text, primary_key=True),
    *_required(SafeText, "client", "request"),
    Column("class_id", ForeignKey("classes.id"), nullable=False),
    Column("attempt", ForeignKey("attempts.id"), nullable=False),
)
