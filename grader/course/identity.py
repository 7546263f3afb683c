"""Student ids, and the personal choices that follow from them."""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

Variant = TypeVar("Variant")

# Editions are numbered from 0, the oldest, so that a new one renumbers none.
NEWEST = -1


class Draw(NamedTuple):
    """A call of `pick`: the pool that it drew from, and how many editions it was given."""

    topic: str
    pool: Sequence[object]
    editions: int


_edition: ContextVar[int] = ContextVar("edition", default=NEWEST)
_draws: ContextVar[list[Draw] | None] = ContextVar("draws", default=None)


def normal_id(student_id: str) -> str:
    """The same text however the id was typed. Spreadsheets drop leading zeros, so we do too."""
    text = "".join(unicodedata.normalize("NFKC", student_id).casefold().split())
    return text.lstrip("0") or "0" if text.isdigit() else text


def pick(
    pool: Sequence[Variant],
    student_id: str,
    topic: str,
    *,
    before: Sequence[Sequence[Variant]] = (),
) -> Variant:
    """The student's variant. It needs no secret, so the handout picks the same one.

    `before` holds the pools of earlier handouts, oldest first. Work on one of those is marked
    against its own pool, so never cache the variant by the student's id.
    """
    pools = [*before, pool]
    pool = pools[min(_edition.get(), len(before))]
    if (draws := _draws.get()) is not None:
        draws.append(Draw(topic, pool, len(pools)))
    digest = hashlib.sha256(f"{topic}\n{normal_id(student_id)}".encode(errors="replace")).digest()
    return pool[int.from_bytes(digest, "big") % len(pool)]


@contextmanager
def edition(number: int) -> Iterator[None]:
    """Make `pick` use this edition inside the block, or its newest if it has fewer."""
    token = _edition.set(number)
    try:
        yield
    finally:
        _edition.reset(token)


@contextmanager
def recorded_draws() -> Iterator[list[Draw]]:
    """A list that gains an entry for each call of `pick` inside the block."""
    draws: list[Draw] = []
    token = _draws.set(draws)
    try:
        yield draws
    finally:
        _draws.reset(token)
