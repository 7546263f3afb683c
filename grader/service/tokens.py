"""Tokens of the JSON API. Only their digests are stored."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass

import sqlalchemy as sa

from grader.errors import GraderError
from grader.service.lti.launch import digest
from grader.service.store import Store
from grader.service.tables import tokens


@dataclass(frozen=True)
class Client:
    """Submissions belong to the name, so they outlive any one of its tokens."""

    name: str
    is_staff: bool


def issue(store: Store, client: Client) -> str:
    token = "grader_" + secrets.token_urlsafe(32)
    row = {"client": client.name, "is_staff": client.is_staff, "created": time.time()}
    store.run(tokens.insert().values(digest=digest(token), **row))
    return token


def revoke(store: Store, name: str) -> None:
    if not store.run(tokens.delete().where(tokens.c.client == name)):
        raise GraderError(f"No token is named {name!r}.")


def client_of(store: Store, token: str) -> Client | None:
    row = store.first(sa.select(tokens).where(tokens.c.digest == digest(token)))
    return Client(row.client, row.is_staff) if row else None


def issued(store: Store) -> list[tuple[Client, float]]:
    rows = store.all(sa.select(tokens).order_by(tokens.c.created))
    return [(Client(row.client, row.is_staff), row.created) for row in rows]
